import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { ContestResult } from "@/lib/engine/ports";

/** Farther phrases barely move the result, and the cost grows with the cube of their number. */
const PHRASES_PER_GROUP = 16;
const SHARPNESS = 1.5;
const RIDGE = 0.05;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let position = 0; position < a.length; position++) sum += (a[position] ?? 0) * (b[position] ?? 0);
  return sum;
}

function kernel(cosine: number): number {
  return Math.exp(SHARPNESS * (cosine - 1));
}

/**
 * Divides a text among groups of phrases by kernel ridge regression. What the groups have in common,
 * such as speaking in the first person, cancels out, and only what sets them apart earns a share.
 */
export function contest(text: Float32Array, groups: readonly Float32Array[]): ContestResult[] {
  const width = text.length;
  const entrants = groups.map((matrix, group) =>
    Array.from({ length: matrix.length / width }, (_, position) => {
      const vector = matrix.subarray(position * width, (position + 1) * width);
      return { group, position, vector, cosine: dot(vector, text) };
    })
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, PHRASES_PER_GROUP),
  );

  const all = entrants.flat();
  const gram = Matrix.eye(all.length, all.length, 1 + RIDGE);
  all.forEach(({ vector }, row) => {
    all.slice(0, row).forEach((other, column) => {
      const value = kernel(dot(vector, other.vector));
      gram.set(row, column, value).set(column, row, value);
    });
  });
  const weights = new CholeskyDecomposition(gram).solve(
    Matrix.columnVector(all.map(({ cosine }) => kernel(cosine))),
  );

  return entrants.map(([nearest], group) => ({
    share: all.reduce((sum, entrant, row) => sum + (entrant.group === group ? weights.get(row, 0) : 0), 0),
    nearest: nearest?.position ?? 0,
    similarity: nearest?.cosine ?? 0,
  }));
}
