import { LRUCache } from "lru-cache";
import { contentHash, sha256 } from "@/lib/domain/content-hash";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import type { Known } from "@/lib/engine/continuity/rebuild";
import type { DecidedTurn } from "@/lib/runtime/live-turn";

const MINUTE = 60_000;

export type OpenTurn = Omit<DecidedTurn, "finish">;

/** For each message, a key that stands for the scope and the conversation up to there. */
export function prefixKeys(scope: object, messages: readonly Message[]): string[] {
  let key = contentHash(scope);
  return messages.map(({ role, text }) => {
    key = sha256(`${key} ${role} ${text}`);
    return key;
  });
}

/** Saves rebuilding. It is bounded, and a miss is never an error. */
export class ContinuityCache {
  /** What each user turn left, under the key of its message. */
  readonly after = new LRUCache<string, Continuity>({ max: 20_000, ttl: 24 * 60 * MINUTE });
  /** Turns whose reply called a tool, so that the request with the result needs no second selection. */
  readonly open = new LRUCache<string, OpenTurn>({ max: 500, ttl: 10 * MINUTE });

  /** The latest turn before the last message that is known here. */
  latest(keys: readonly string[]): Known {
    for (let position = keys.length - 2; position >= 0; position--) {
      const continuity = this.after.get(keys[position] ?? "");
      if (continuity) return { from: position + 1, continuity };
    }
    return { from: 0 };
  }
}
