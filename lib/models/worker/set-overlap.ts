import { perObject } from "@/lib/domain/cache";
import { normalizePhrase } from "@/lib/domain/phrase";

/** How far the rest of two sets can pull their score under that of their nearest pair of phrases. */
export const MOST_DILUTION = 0.1;

/**
 * Halfway between the nearest pair of phrases and the mean of each phrase's nearest rival.
 * The bound keeps one paraphrase from hiding among unrelated siblings.
 */
export function overlapScore(nearestPair: number, meanNearest: number): number {
  return Math.min(1, Math.max((nearestPair + meanNearest) / 2, nearestPair - MOST_DILUTION));
}

export interface SetOverlap {
  score: number;
  /** The nearest pair of phrases: their cosine, and each one's position in its set. */
  similarity: number;
  row: number;
  column: number;
}

/** Where one pair of sets lies in a matrix of cosines. */
export interface Block {
  offset: number;
  stride: number;
  rows: number;
  columns: number;
}

/** `scratch` needs a place for each column. It is passed in because a large map measures half a million blocks. */
export function measureBlock(cosines: Float32Array, block: Block, scratch: Float32Array): SetOverlap {
  const { offset, stride, rows, columns } = block;
  const found = { score: 0, similarity: 0, row: 0, column: 0 };
  for (let column = 0; column < columns; column++) scratch[column] = 0;
  let rowSum = 0;
  for (let row = 0; row < rows; row++) {
    const start = offset + row * stride;
    let best = 0;
    for (let column = 0; column < columns; column++) {
      const cosine = cosines[start + column] ?? 0;
      if (cosine > (scratch[column] ?? 0)) scratch[column] = cosine;
      if (cosine <= best) continue;
      best = cosine;
      if (cosine <= found.similarity) continue;
      found.similarity = cosine;
      found.row = row;
      found.column = column;
    }
    rowSum += best;
  }
  let columnSum = 0;
  for (let column = 0; column < columns; column++) columnSum += scratch[column] ?? 0;
  found.score = overlapScore(found.similarity, (rowSum / rows + columnSum / columns) / 2);
  return found;
}

const positionsIn = perObject(
  (phrases: readonly string[]) =>
    new Map(phrases.map((phrase, position) => [normalizePhrase(phrase), position])),
);

/** A phrase on both sides is the worst overlap, whatever the rest of them say. */
export function sharedPhrase(rows: readonly string[], columns: readonly string[]): SetOverlap | undefined {
  const inColumns = positionsIn(columns);
  for (const [phrase, row] of positionsIn(rows)) {
    const column = inColumns.get(phrase);
    if (column !== undefined) return { score: 1, similarity: 1, row, column };
  }
  return undefined;
}
