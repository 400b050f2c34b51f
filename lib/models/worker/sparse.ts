import { scratch } from "./scratch";

/** A vector of unit length that is zero in all but a few of its buckets. */
export interface Sparse {
  buckets: Uint16Array;
  weights: Float32Array;
}

/** For each bucket, the last entry that has it, counted from 1. All zero between calls. */
const lastEntries = new Int32Array(2 ** 16);

const [earlierRoom, ownersRoom, valuesRoom] = [
  scratch(Int32Array),
  scratch(Int32Array),
  scratch(Float32Array),
];

/**
 * Adds `factor` times each vector's cosine to each earlier one, to the lower triangle of a matrix of this `width`.
 * Entries with the same bucket are chained, so the work grows with what they share and not with every pair.
 */
export function addCosines(
  vectors: readonly Sparse[],
  factor: number,
  matrix: Float64Array,
  width: number,
): void {
  const entries = 1 + vectors.reduce((sum, { buckets }) => sum + buckets.length, 0);
  const [earlier, owners, values] = [earlierRoom(entries), ownersRoom(entries), valuesRoom(entries)];
  let entry = 0;
  for (const [row, { buckets, weights }] of vectors.entries()) {
    for (let position = 0; position < buckets.length; position++) {
      const bucket = buckets[position] ?? 0;
      const weight = factor * (weights[position] ?? 0);
      earlier[++entry] = lastEntries[bucket] ?? 0;
      for (let other = earlier[entry] ?? 0; other !== 0; other = earlier[other] ?? 0) {
        const cell = row * width + (owners[other] ?? 0);
        matrix[cell] = (matrix[cell] ?? 0) + weight * (values[other] ?? 0);
      }
      lastEntries[bucket] = entry;
      owners[entry] = row;
      values[entry] = weights[position] ?? 0;
    }
  }
  lastEntries.fill(0);
}
