import type { Side } from "@/lib/engine";
import type { Embedded, PhraseIndex } from "./phrase-index";
import { placesOfGreatest, stacked } from "./products";

export type IndexedSide = Omit<Side, "phrases"> & { index: PhraseIndex };

/** One of the phrases nearest to a text. `place` is that of its group among the side's groups. */
export interface Neighbour extends Embedded {
  side: number;
  place: number;
  position: number;
  cosine: number;
}

/** For up to this many phrases, a loop is quicker than a product with their whole index. */
const FEW_PHRASES = 24;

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

function nearestOf(cosines: readonly Float32Array[], from: IndexedSide, side: number): Neighbour[] {
  const { index, groups, nearest } = from;
  const all = stacked(cosines);
  return placesOfGreatest(all, nearest).map((row) => {
    let [place, position] = [0, row];
    while (position >= (cosines[place]?.length ?? 0)) position -= cosines[place++]?.length ?? 0;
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

async function cosinesByGroup(embedded: Embedded, { index, groups }: IndexedSide): Promise<Float32Array[]> {
  const sizeOf = (group: number): number => index.groups[group]?.length ?? 0;
  if (groups.reduce((sum, group) => sum + sizeOf(group), 0) <= FEW_PHRASES) {
    return groups.map((group) => cosinesByLoop(embedded.vector, index.vectorsOf(group)));
  }
  const all = await index.cosinesTo(embedded);
  return groups.map((group) => all.subarray(index.starts[group]).subarray(0, sizeOf(group)));
}

export async function neighboursOf(embedded: Embedded, sides: readonly IndexedSide[]): Promise<Neighbour[]> {
  const nearest = sides.map(async (from, side) =>
    nearestOf(await cosinesByGroup(embedded, from), from, side),
  );
  return (await Promise.all(nearest)).flat();
}
