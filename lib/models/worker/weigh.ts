import { LRUCache } from "lru-cache";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { cached } from "@/lib/domain/cache";
import { sha256 } from "@/lib/domain/content-hash";
import type { Side, Weighing, Weight } from "@/lib/engine";
import type { PhraseIndex } from "./phrase-index";
import { dotProducts, stacked } from "./products";
import { sparseCosines } from "./sparse";
import type { Topics } from "./topics";
import { wordingOf } from "./wording";

type IndexedSide = Omit<Side, "phrases"> & { index: PhraseIndex };

export type IndexedWeighing = Omit<Weighing, "sides"> & { sides: IndexedSide[]; vector: Float32Array };

/** One of the phrases nearest to the text. `place` is that of its group among the side's groups. */
interface Neighbour {
  side: number;
  place: number;
  position: number;
  cosine: number;
  text: string;
  vector: Float32Array;
}

/** Above this many phrases, a call to ONNX Runtime is quicker than a loop. */
const LARGE_GROUP = 64;
const STABLE_SHARE = 0.98;
/** A ridge that leaves a phrase no weight. */
const DISBELIEVED = 1000;

function cosinesByLoop(vector: Float32Array, rows: Float32Array): Float32Array {
  const width = vector.length;
  const cosines = new Float32Array(rows.length / width);
  for (let row = 0; row < cosines.length; row++) {
    let sum = 0;
    for (let at = 0; at < width; at++) sum += (vector[at] ?? 0) * (rows[row * width + at] ?? 0);
    cosines[row] = sum;
  }
  return cosines;
}

function nearestOf(cosinesByGroup: readonly Float32Array[], from: IndexedSide, side: number): Neighbour[] {
  const { index, groups, nearest } = from;
  const best: Pick<Neighbour, "place" | "position" | "cosine">[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (const [place, cosines] of cosinesByGroup.entries()) {
    for (let position = 0; position < cosines.length; position++) {
      const cosine = cosines[position] ?? 0;
      if (cosine <= least) continue;
      best.splice(best.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { place, position, cosine });
      if (best.length > nearest) least = best.pop()?.cosine ?? least;
    }
  }
  return best.map(({ place, position, cosine }) => {
    const group = groups[place] ?? 0;
    const text = index.groups[group]?.[position] ?? "";
    return { side, place, position, cosine, text, vector: index.vectorsOf(group, position, 1) };
  });
}

/** Each safeguard weighs the same text against the same harmless messages. */
const toLargeGroups = new LRUCache<string, Promise<Float32Array>>({ max: 500 });

async function neighboursOf({ sides, text, vector }: IndexedWeighing): Promise<Neighbour[]> {
  const neighbours: Neighbour[] = [];
  for (const [side, from] of sides.entries()) {
    const cosines: Float32Array[] = [];
    for (const group of from.groups) {
      const rows = from.index.vectorsOf(group);
      const multiply = (): Promise<Float32Array> => dotProducts(vector, rows, vector.length);
      cosines.push(
        rows.length > LARGE_GROUP * vector.length
          ? await cached(toLargeGroups, from.index.hashOf(group) + text, multiply)
          : cosinesByLoop(vector, rows),
      );
    }
    neighbours.push(...nearestOf(cosines, from, side));
  }
  return neighbours;
}

/**
 * Solves the system with `baseline` taken from every likeness, so that a text like none of the phrases gives them no
 * weight. Under some embedders that much would leave no stable solution, and then as much is taken as can be.
 */
function solveAbove(baseline: number, kernel: Matrix, toText: readonly number[]): number[] {
  const solved = new CholeskyDecomposition(kernel).solve(
    new Matrix([toText, toText.map(() => 1)]).transpose(),
  );
  const [forText = 0, forOnes = 0] = solved.sum("column");
  const taken = Math.min(baseline, STABLE_SHARE / forOnes);
  // Sherman-Morrison, for the kernel less a constant.
  const correction = (taken * (forText - 1)) / (1 - taken * forOnes);
  return toText.map((_, row) => solved.get(row, 0) + correction * solved.get(row, 1));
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
): Promise<number[]> {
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
  const kernel = Matrix.diag(neighbours.map((one, row) => 1 + ridgeOf(one, row) * (1 - unrelated)));
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      const value = likeness(cosines[row * size + column] ?? 0, row, column);
      kernel.set(row, column, value).set(column, row, value);
    }
  }
  return solveAbove(
    unrelated,
    kernel,
    neighbours.map(({ cosine }, row) => likeness(cosine, size, row)),
  );
}

/** Four numbers for each neighbour, heaviest first: side, place, position and weight. */
type Packed = Float32Array;

async function weigh(weighing: IndexedWeighing, topics: Topics | undefined): Promise<Packed> {
  const neighbours = await neighboursOf(weighing);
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
    const key = keyOf(weighing);
    const packed = weighed.get(key) ?? (await weigh(weighing, topics));
    weighed.set(key, packed);
    results.push(unpack(packed, weighing));
  }
  return results;
}
