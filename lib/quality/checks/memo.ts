import { LRUCache } from "lru-cache";
import { cached, perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { Similarity } from "@/lib/engine";

const REMEMBERED = 5_000;

type Work<Input, Result, Rest extends unknown[]> = (
  input: Input,
  similarity: Similarity,
  ...rest: Rest
) => Promise<Result>;

/**
 * Remembers results by the content of the input, apart for each embedder. Runs of the checks that overlap share the
 * work, and a failure is not remembered. Further arguments are no part of the key.
 */
export function byContent<Input extends object, Result, Rest extends unknown[] = []>(
  work: Work<Input, Result, Rest>,
): Work<Input, Result, Rest> {
  const cacheOf = perObject(() => new LRUCache<string, Promise<Result>>({ max: REMEMBERED }));
  return (input, similarity, ...rest) =>
    cached(cacheOf(similarity), contentHash(input), () => work(input, similarity, ...rest));
}
