import type { Side, Weight } from "@/lib/engine";

/**
 * Four numbers for each phrase: its side, its group's place in that side, its position and its weight. Unlike objects,
 * they are cheap to keep and to send between threads.
 */
export type PackedWeights = Float32Array;

export function pack(
  phrases: readonly { side: number; place: number; position: number }[],
  weights: Float64Array,
): PackedWeights {
  const packed = new Float32Array(4 * phrases.length);
  for (const [row, { side, place, position }] of phrases.entries()) {
    packed.set([side, place, position, weights[row] ?? 0], 4 * row);
  }
  return packed;
}

/** Heaviest first. */
export function unpack(packed: PackedWeights, sides: readonly Side[]): Weight[] {
  const weights: Weight[] = [];
  for (let at = 0; at < packed.length; at += 4) {
    const side = packed[at] ?? 0;
    const group = sides[side]?.groups[packed[at + 1] ?? 0] ?? 0;
    weights.push({ side, group, position: packed[at + 2] ?? 0, weight: packed[at + 3] ?? 0 });
  }
  return weights.sort((a, b) => b.weight - a.weight);
}
