import { LRUCache } from "lru-cache";
import { PAST_TURNS_KEPT, type PastTurn, type PastTurnStore } from "@/lib/domain/past-turn";

export const MOST_TURNS = 50_000;
/** A day from the last turn of a conversation. */
export const KEPT_MS = 86_400_000;

/** For a process with no database. */
export function pastTurnsInMemory(): PastTurnStore {
  const kept = new LRUCache<string, PastTurn[]>({
    maxSize: MOST_TURNS,
    sizeCalculation: ({ length }) => length,
    ttl: KEPT_MS,
  });
  return {
    read: async (scope) => kept.get(scope) ?? [],
    async add(scope, _conversationId, turn) {
      kept.set(scope, [turn, ...(kept.get(scope) ?? [])].slice(0, PAST_TURNS_KEPT));
    },
  };
}
