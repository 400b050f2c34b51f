import { LRUCache } from "lru-cache";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { sha256 } from "@/lib/domain/content-hash";
import type { Weighing, Weight } from "@/lib/engine";
import { Cholesky } from "./cholesky";
import { type Embedded, type IndexedSide, type Neighbour, neighboursOf } from "./neighbours";
import type { PhraseIndex } from "./phrase-index";
import { dotProducts, stacked } from "./products";
import { sparseCosines } from "./sparse";
import type { Topics } from "./topics";
import { wordingOf } from "./wording";

export type IndexedWeighing = Omit<Weighing, "sides"> & Embedded & { sides: IndexedSide[] };

const STABLE_SHARE = 0.98;
/** A ridge that leaves a phrase no weight. */
const DISBELIEVED = 1000;

function sumOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/**
 * Solves the system with `baseline` taken from every likeness, so that a text like none of the phrases gives them no
 * weight. Under some embedders that much would leave no stable solution, and then as much is taken as can be.
 */
function solveAbove(baseline: number, kernel: Cholesky, toText: readonly number[]): Float64Array {
  const [forText, forOnes] = [kernel.solve(toText), kernel.solve(toText.map(() => 1))];
  const taken = Math.min(baseline, STABLE_SHARE / sumOf(forOnes));
  // Sherman-Morrison, for the kernel less a constant.
  const correction = (taken * (sumOf(forText) - 1)) / (1 - taken * sumOf(forOnes));
  return forText.map((weight, row) => weight + correction * (forOnes[row] ?? 0));
}

/**
 * Kernel ridge regression among the nearest phrases. What they have in common, such as speaking in the first
 * person, cancels out. Farther phrases barely move the result, and cost would grow with their cube.
 */
async function regress(
  weighing: IndexedWeighing,
  neighbours: readonly Neighbour[],
  cosines: Float32Array,
  topics: Topics | undefined,
): Promise<Float64Array> {
  const { sides, sharpness, wording, scale } = weighing;
  const texts = [...neighbours, weighing];
  const topic = topics ? weighing.topic : 0;
  const topical = sparseCosines(topics && topic > 0 ? await topics.of(texts) : []);
  const worded = sparseCosines(texts.map(({ text }) => wordingOf(text)));
  const likeness = (cosine: number, row: number, column: number): number => {
    const cell = row * texts.length + column;
    const meaning = (1 - topic) * (1 - cosine) + topic * (1 - (topical[cell] ?? 0));
    return Math.exp(-sharpness * (((1 - wording) * meaning) / scale + wording * (1 - (worded[cell] ?? 0))));
  };
  const unrelated = Math.exp(-sharpness);
  const size = neighbours.length;
  const ridgeOf = ({ side }: Neighbour, row: number): number => {
    const { ridge = 0, yieldsFrom } = sides[side] ?? {};
    const isClaimed =
      yieldsFrom !== undefined &&
      neighbours.some(
        (other, column) => other.side === 0 && (cosines[row * size + column] ?? 0) >= yieldsFrom,
      );
    return isClaimed ? DISBELIEVED : ridge;
  };
  const kernel = new Float64Array(size * size);
  neighbours.forEach((neighbour, row) => {
    for (let column = 0; column < row; column++) {
      kernel[row * size + column] = likeness(cosines[row * size + column] ?? 0, row, column);
    }
    kernel[row * size + row] = 1 + ridgeOf(neighbour, row) * (1 - unrelated);
  });
  return solveAbove(
    unrelated,
    new Cholesky(kernel, size),
    neighbours.map(({ cosine }, row) => likeness(cosine, size, row)),
  );
}

/** Four numbers for each neighbour, heaviest first: side, place, position and weight. */
type Packed = Float32Array;

async function weigh(weighing: IndexedWeighing, topics: Topics | undefined): Promise<Packed> {
  const neighbours = await neighboursOf(weighing, weighing.sides);
  if (neighbours.length === 0) return new Float32Array();
  const width = weighing.vector.length;
  const vectors = stacked(neighbours.map(({ vector }) => vector));
  const weights = await regress(weighing, neighbours, await dotProducts(vectors, vectors, width), topics);
  const rows = neighbours.map(({ side, place, position }, row) => [side, place, position, weights[row] ?? 0]);
  return Float32Array.from(rows.sort((a, b) => (b[3] ?? 0) - (a[3] ?? 0)).flat());
}

function unpack(packed: Packed, { sides }: IndexedWeighing): Weight[] {
  return Array.from({ length: packed.length / 4 }, (_, row) => {
    const [side = 0, place = 0, position = 0, weight = 0] = packed.subarray(4 * row, 4 * row + 4);
    return { side, group: sides[side]?.groups[place] ?? 0, position, weight };
  });
}

/** Any further phrases wait for the turn that needs them, so that a large service is not slow to start. */
const PHRASES_PREPARED = 2_000;

export const prepare = perObject(async (index: PhraseIndex, topics: Topics | undefined): Promise<void> => {
  const phrases = index.groups
    .flat()
    .slice(0, PHRASES_PREPARED)
    .map((text, row) => ({ text, vector: index.vectorsOf(0, row, 1) }));
  for (const { text } of phrases) wordingOf(text);
  await topics?.of(phrases);
});

/** By the phrases that take part, so that running tests again after an edit repeats only what the edit touched. */
const weighed = new LRUCache<string, Packed>({ max: 30_000 });

function keyOf({ text, sides, sharpness, wording, topic, scale }: IndexedWeighing): string {
  const phrases = sides.map(({ index, groups, ...rules }) => [
    rules,
    groups.map((group) => index.hashOf(group)),
  ]);
  return sha256(JSON.stringify([text, sharpness, wording, topic, scale, phrases]));
}

export async function weighAll(
  weighings: readonly IndexedWeighing[],
  topics: Topics | undefined,
): Promise<Weight[][]> {
  const results: Weight[][] = [];
  for (const weighing of weighings) {
    const packed = await cachedOnceDone(weighed, keyOf(weighing), () => weigh(weighing, topics));
    results.push(unpack(packed, weighing));
  }
  return results;
}
