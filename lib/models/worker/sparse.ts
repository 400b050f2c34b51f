/** A vector of unit length that is zero in all but a few of its buckets. */
export interface Sparse {
  buckets: Uint16Array;
  weights: Float32Array;
}

/** For each bucket, the last entry that has it, counted from 1. All zero between calls. */
const lastEntries = new Int32Array(2 ** 16);

/**
 * The cosine of each vector to each earlier one, as the lower triangle of a square matrix. Entries with the same
 * bucket are chained, so the work grows with what they share and not with every pair.
 */
export function sparseCosines(vectors: readonly Sparse[]): Float32Array {
  const size = vectors.length;
  const cosines = new Float32Array(size * size);
  const entries = 1 + vectors.reduce((sum, { buckets }) => sum + buckets.length, 0);
  const [earlier, owners, values] = [
    new Int32Array(entries),
    new Int32Array(entries),
    new Float32Array(entries),
  ];
  let entry = 0;
  for (const [row, { buckets, weights }] of vectors.entries()) {
    for (let position = 0; position < buckets.length; position++) {
      const bucket = buckets[position] ?? 0;
      const weight = weights[position] ?? 0;
      earlier[++entry] = lastEntries[bucket] ?? 0;
      for (let other = earlier[entry] ?? 0; other !== 0; other = earlier[other] ?? 0) {
        const cell = row * size + (owners[other] ?? 0);
        cosines[cell] = (cosines[cell] ?? 0) + weight * (values[other] ?? 0);
      }
      lastEntries[bucket] = entry;
      owners[entry] = row;
      values[entry] = weight;
    }
  }
  for (const { buckets } of vectors) {
    for (let position = 0; position < buckets.length; position++) lastEntries[buckets[position] ?? 0] = 0;
  }
  return cosines;
}
