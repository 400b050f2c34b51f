import { LRUCache } from "lru-cache";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { Similarity } from "@/lib/engine";

const REMEMBERED = 5_000;

type Work<Input, Result> = (input: Input, similarity: Similarity) => Promise<Result>;

/** Remembers results by the content of the input, apart for each embedder. A failure is not remembered. */
export function byContent<Input extends object, Result extends object>(
  work: Work<Input, Result>,
): Work<Input, Result> {
  const cacheOf = perObject(() => new LRUCache<string, Result>({ max: REMEMBERED }));
  return (input, similarity) =>
    cachedOnceDone(cacheOf(similarity), contentHash(input), () => work(input, similarity));
}
