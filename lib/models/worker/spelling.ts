import { LRUCache } from "lru-cache";
import ordinary from "@/lib/engine/ordinary-messages.json";

const BUCKETS = 2 ** 16;
const GRAM_LENGTHS = { least: 3, most: 5 };

/** A text's runs of three to five letters, hashed, with weights of unit length. A typo changes few of them. */
export interface Spelling {
  buckets: Uint16Array;
  weights: Float32Array;
}

function bucketsOf(text: string): Uint16Array {
  const buckets = new Set<number>();
  const words =
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  for (const word of words.map((letters) => ` ${letters} `)) {
    for (let start = 0; start < word.length; start++) {
      let hash = 0;
      for (let end = start; end < Math.min(word.length, start + GRAM_LENGTHS.most); end++) {
        hash = Math.imul(hash ^ word.charCodeAt(end), 0x9e3779b1);
        if (end - start + 1 >= GRAM_LENGTHS.least) buckets.add(hash >>> 16);
      }
    }
  }
  return Uint16Array.from(buckets);
}

/** Inverse document frequency among the ordinary messages, so that it depends on no workspace. */
const RARITY = ((): Float32Array => {
  const counts = new Float32Array(BUCKETS);
  for (const message of ordinary.messages) {
    for (const bucket of bucketsOf(message)) counts[bucket] = (counts[bucket] ?? 0) + 1;
  }
  return counts.map((count) => 1 + Math.log((1 + ordinary.messages.length) / (1 + count)));
})();

const spellings = new LRUCache<string, Spelling>({
  max: 20_000,
  memoMethod(text): Spelling {
    const buckets = bucketsOf(text);
    const weights = new Float32Array(buckets).map((bucket) => RARITY[bucket] ?? 0);
    const length = Math.hypot(...weights);
    return { buckets, weights: weights.map((weight) => weight / length) };
  },
});

export function spellingOf(text: string): Spelling {
  return spellings.memo(text);
}

/** All zero between calls. Spreading one text out here makes each comparison a single pass. */
const spread = new Float32Array(BUCKETS);

/** The cosine of one spelling to each of the others. */
export function spellingCosines(one: Spelling, others: readonly Spelling[]): number[] {
  one.buckets.forEach((bucket, position) => {
    spread[bucket] = one.weights[position] ?? 0;
  });
  const cosines = others.map(({ buckets, weights }) => {
    let sum = 0;
    for (let position = 0; position < buckets.length; position++) {
      sum += (spread[buckets[position] ?? 0] ?? 0) * (weights[position] ?? 0);
    }
    return sum;
  });
  for (const bucket of one.buckets) spread[bucket] = 0;
  return cosines;
}
