import { LRUCache } from "lru-cache";
import { cached } from "@/lib/domain/cache";
import type { Side } from "@/lib/engine";
import type { PhraseIndex } from "./phrase-index";
import { dotProducts, placesOfGreatest, stacked } from "./products";

export type IndexedSide = Omit<Side, "phrases"> & { index: PhraseIndex };

export interface Embedded {
  text: string;
  vector: Float32Array;
}

/** One of the phrases nearest to a text. `place` is that of its group among the side's groups. */
export interface Neighbour extends Embedded {
  side: number;
  place: number;
  position: number;
  cosine: number;
}

/** Above this many phrases, a call to ONNX Runtime is quicker than a loop. */
const LARGE_GROUP = 64;

/** Each safeguard weighs the same text against the same harmless messages. */
const toLargeGroups = new LRUCache<string, Promise<Float32Array>>({ max: 500 });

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
  const all = stacked(cosinesByGroup);
  return placesOfGreatest(all, nearest).map((row) => {
    let [place, position] = [0, row];
    while (position >= (cosinesByGroup[place]?.length ?? 0)) position -= cosinesByGroup[place++]?.length ?? 0;
    const group = groups[place] ?? 0;
    const text = index.groups[group]?.[position] ?? "";
    return {
      side,
      place,
      position,
      cosine: all[row] ?? 0,
      text,
      vector: index.vectorsOf(group, position, 1),
    };
  });
}

export async function neighboursOf(
  { text, vector }: Embedded,
  sides: readonly IndexedSide[],
): Promise<Neighbour[]> {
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
