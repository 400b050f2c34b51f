import { LRUCache } from "lru-cache";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { sha256 } from "@/lib/domain/content-hash";
import type { Weighing } from "@/lib/engine";
import { Cholesky } from "./cholesky";
import { type IndexedSide, type Neighbour, neighboursOf } from "./neighbours";
import { type PackedWeights, pack } from "./packed-weights";
import type { Embedded, PhraseIndex } from "./phrase-index";
import { productsAmong } from "./products";
import { scratch } from "./scratch";
import { addCosines, type Sparse } from "./sparse";
import type { Topics } from "./topics";
import { isLive, type Lane } from "./vectors";
import { wordingOf } from "./wording";

export type IndexedWeighing = Omit<Weighing, "sides"> & Embedded & { sides: IndexedSide[] };

const STABLE_SHARE = 0.98;
/** A ridge that leaves a phrase no weight. */
const DISBELIEVED = 1000;

const kernelRoom = scratch(Float64Array);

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
function regress(
  weighing: IndexedWeighing,
  neighbours: readonly Neighbour[],
  cosines: Float32Array,
  topics: readonly Sparse[],
): Float64Array {
  const { sides, sharpness, wording, scale } = weighing;
  const size = neighbours.length;
  const topic = topics.length > 0 ? weighing.topic : 0;
  const byMeaning = (sharpness * (1 - wording)) / scale;
  const [byVector, byTopic, byWording] = [byMeaning * (1 - topic), byMeaning * topic, sharpness * wording];
  // A row for each neighbour, and a last one for the text.
  const kernel = kernelRoom((size + 1) * size).fill(-(byMeaning + byWording));
  addCosines(topics, byTopic, kernel, size);
  addCosines(
    [...neighbours, weighing].map(({ text }) => wordingOf(text)),
    byWording,
    kernel,
    size,
  );
  const likeness = (cosine: number, cell: number): number =>
    Math.exp((kernel[cell] ?? 0) + byVector * cosine);
  const unrelated = Math.exp(-sharpness);
  const ridgeOf = ({ side }: Neighbour, row: number): number => {
    const { ridge = 0, yieldsFrom } = sides[side] ?? {};
    const isClaimed =
      yieldsFrom !== undefined &&
      neighbours.some(
        (other, column) => other.side === 0 && (cosines[row * size + column] ?? 0) >= yieldsFrom,
      );
    return isClaimed ? DISBELIEVED : ridge;
  };
  neighbours.forEach((neighbour, row) => {
    const diagonal = row * size + row;
    for (let cell = row * size; cell < diagonal; cell++) kernel[cell] = likeness(cosines[cell] ?? 0, cell);
    kernel[diagonal] = 1 + ridgeOf(neighbour, row) * (1 - unrelated);
  });
  const toText = neighbours.map(({ cosine }, column) => likeness(cosine, size * size + column));
  return solveAbove(unrelated, new Cholesky(kernel, size), toText);
}

async function weigh(weighing: IndexedWeighing, known: Topics | undefined): Promise<PackedWeights> {
  const topics = weighing.topic > 0 ? known : undefined;
  const [neighbours, ofText = []] = await Promise.all([
    neighboursOf(weighing, weighing.sides),
    topics?.of([weighing]),
  ]);
  if (neighbours.length === 0) return new Float32Array();
  const [cosines, ofNeighbours = []] = await Promise.all([
    productsAmong(
      neighbours.map(({ vector }) => vector),
      weighing.vector.length,
    ),
    topics?.of(neighbours),
  ]);
  return pack(neighbours, regress(weighing, neighbours, cosines, [...ofNeighbours, ...ofText]));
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

/**
 * By the phrases that take part, so that running tests again after an edit repeats only what the edit touched. Live
 * turns seldom repeat, and would only fill it.
 */
const weighed = new LRUCache<string, PackedWeights>({ max: 30_000 });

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
  lane: Lane,
): Promise<PackedWeights[]> {
  const results: PackedWeights[] = [];
  for (const weighing of weighings) {
    const work = (): Promise<PackedWeights> => weigh(weighing, topics);
    results.push(await (isLive(lane) ? work() : cachedOnceDone(weighed, keyOf(weighing), work)));
  }
  return results;
}
