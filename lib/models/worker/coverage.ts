import { CholeskyDecomposition, Matrix } from "ml-matrix";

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
    const ridge = ridgeFor(size);
    const ridged = Matrix.eye(size, size, ridge);
    let position = 0;
    for (const cosine of gram) {
      const [row, column] = [Math.floor(position / size), position++ % size];
      // Only one triangle is read, since the decomposition refuses a matrix that rounding left lopsided.
      if (column > row) continue;
      const value = ridged.get(row, column) + cosine;
      ridged.set(row, column, value).set(column, row, value);
    }
    const inverse = new CholeskyDecomposition(ridged).solve(Matrix.eye(size));
    this.inverse = Float32Array.from(inverse.to1DArray());
    this.leaveOneOut = Float32Array.from({ length: size }, (_, row) => {
      const siblings = ridged.getRow(row).filter((_, column) => column !== row);
      return toScore(ridged.get(row, row) - 1 / inverse.get(row, row), Math.max(0, ...siblings));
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
