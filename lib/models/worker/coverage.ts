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

/** What scoring a group of phrases needs, solved once from their cosines to each other. */
export interface SolvedGroup {
  /** The lower triangle of `(G + ridge I)^-1`, row after row. */
  inverse: Float32Array;
  /** Each phrase's coverage by the others. */
  leaveOneOut: Float32Array;
}

export function triangleOf(size: number): number {
  return (size * (size + 1)) / 2;
}

export function solveGroup(gram: Float32Array, size: number): SolvedGroup {
  const ridged = Float64Array.from(gram, (cosine, cell) => cosine + (cell % (size + 1) ? 0 : ridgeFor(size)));
  const system = new Cholesky(ridged, size);
  const inverse = new Float32Array(triangleOf(size));
  const leaveOneOut = Float32Array.from({ length: size }, (_, row) => {
    const solved = system.solve(new Float64Array(size).fill(1, row, row + 1));
    inverse.set(solved.subarray(0, row + 1), triangleOf(row));
    const siblings = gram.slice(row * size, (row + 1) * size).fill(0, row, row + 1);
    const own = (gram[row * size + row] ?? 1) + ridgeFor(size);
    return toScore(own - 1 / (solved[row] ?? 1), Math.max(...siblings));
  });
  return { inverse, leaveOneOut };
}

/**
 * How much of a text one group of phrases explains together: `sqrt(s' (G + ridge I)^-1 s)`, where `s` holds the
 * text's cosines to the phrases and `G` their cosines to each other. Near-duplicate phrases add little.
 * The formula ignores sign, so `cosines` must already be clamped at zero. The group's inverse starts at `from`.
 */
export function coverageOf(
  inverses: Float32Array,
  from: number,
  size: number,
  cosines: Float32Array,
  nearest: number,
): number {
  let explained = 0;
  let cell = from;
  for (let row = 0; row < size; row++) {
    const cosine = cosines[row] ?? 0;
    let sum = 0;
    for (let column = 0; column < row; column++) sum += (inverses[cell++] ?? 0) * (cosines[column] ?? 0);
    explained += cosine * (2 * sum + cosine * (inverses[cell++] ?? 0));
  }
  return toScore(explained, nearest);
}
