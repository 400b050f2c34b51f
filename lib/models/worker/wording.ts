import { LRUCache } from "lru-cache";
import ordinary from "@/lib/domain/ordinary-messages.json";
import type { Sparse } from "./sparse";

/** Runs of letters hash into the first half, and words and pairs of words into the second. */
const HALF = 2 ** 15;
const GRAM_LENGTHS = { least: 3, most: 5 };
const LETTERS_SHARE = 0.6;

function mixed(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

function bucketsOf(text: string): Uint16Array {
  const buckets = new Set<number>();
  const words =
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  let previous = 0;
  for (const word of words.map((letters) => ` ${letters} `)) {
    let whole = 0;
    for (let start = 0; start < word.length; start++) {
      whole = mixed(whole, word.charCodeAt(start));
      let hash = 0;
      for (let end = start; end < Math.min(word.length, start + GRAM_LENGTHS.most); end++) {
        hash = mixed(hash, word.charCodeAt(end));
        if (end - start + 1 >= GRAM_LENGTHS.least) buckets.add(hash >>> 17);
      }
    }
    buckets.add(HALF + (whole >>> 17));
    if (previous !== 0) buckets.add(HALF + (mixed(mixed(previous, 1), whole) >>> 17));
    previous = whole;
  }
  return Uint16Array.from(buckets);
}

/** Inverse document frequency among the ordinary messages, so that it depends on no workspace. */
const RARITY = ((): Float32Array => {
  const counts = new Float32Array(2 * HALF);
  for (const message of ordinary.messages) {
    for (const bucket of bucketsOf(message)) counts[bucket] = (counts[bucket] ?? 0) + 1;
  }
  return counts.map((count) => 1 + Math.log((1 + ordinary.messages.length) / (1 + count)));
})();

const wordings = new LRUCache<string, Sparse>({
  max: 20_000,
  memoMethod(text): Sparse {
    const buckets = bucketsOf(text);
    const squares = { letters: 0, words: 0 };
    for (const bucket of buckets) squares[bucket < HALF ? "letters" : "words"] += (RARITY[bucket] ?? 0) ** 2;
    const letters = Math.sqrt(LETTERS_SHARE / squares.letters);
    const words = Math.sqrt((1 - LETTERS_SHARE) / squares.words);
    const weights = new Float32Array(buckets).map(
      (bucket) => (RARITY[bucket] ?? 0) * (bucket < HALF ? letters : words),
    );
    return { buckets, weights };
  },
});

/** How a text is written, whatever it means. */
export function wordingOf(text: string): Sparse {
  return wordings.memo(text);
}
