import { Cholesky } from "./cholesky";

/** With the smallest ridge, this makes a lone trigger score its own cosine. */
const SCALE = 1.5;

/** It grows with the group, or a behavior with hundreds of triggers would explain every message. */
function ridgeFor(size: number): number {
  return 0.05 * Math.max(size, 10);
}

function toScore(explained: number, nearest: number): number {
  return Math.min(1, Math.max(Math.sqrt(SCALE * Math.max(0, explained)), nearest));
}

/**
 * How much of a text one group of phrases explains together: `sqrt(s' (G + ridge I)^-1 s)`, where `s` holds the
 * text's cosines to the phrases and `G` their cosines to each other. Near-duplicate phrases add little.
 */
export class Coverage {
  private readonly inverse: Float32Array;
  /** Each phrase's coverage by the others. */
  readonly leaveOneOut: Float32Array;

  constructor(
    gram: Float32Array,
    readonly size: number,
  ) {
    const ridged = Float64Array.from(
      gram,
      (cosine, cell) => cosine + (cell % (size + 1) ? 0 : ridgeFor(size)),
    );
    const system = new Cholesky(ridged, size);
    this.inverse = new Float32Array(size * size);
    this.leaveOneOut = Float32Array.from({ length: size }, (_, row) => {
      const inverse = system.solve(new Float64Array(size).fill(1, row, row + 1));
      this.inverse.set(inverse, row * size);
      const siblings = gram.slice(row * size, (row + 1) * size).fill(0, row, row + 1);
      const own = (gram[row * size + row] ?? 1) + ridgeFor(size);
      return toScore(own - 1 / (inverse[row] ?? 1), Math.max(...siblings));
    });
  }

  /** The formula ignores sign, so `cosines` must already be clamped at zero. */
  score(cosines: Float32Array, nearest: number): number {
    const { size, inverse } = this;
    let explained = 0;
    for (let row = 0; row < size; row++) {
      const cosine = cosines[row] ?? 0;
      if (cosine === 0) continue;
      let sum = 0;
      for (let column = 0; column < row; column++) {
        sum += (inverse[row * size + column] ?? 0) * (cosines[column] ?? 0);
      }
      explained += cosine * (2 * sum + cosine * (inverse[row * size + row] ?? 0));
    }
    return toScore(explained, nearest);
  }
}
