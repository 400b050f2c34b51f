import { PAST_TURNS_KEPT, type PastTurnStore, pastTurnSchema } from "@/lib/domain/past-turn";
import { KEPT_MS, MOST_TURNS } from "@/lib/runtime/continuity/memory-store";
import type { SharedRedis } from "./redis";

/** Scored by time, so that a turn which is written late or twice still takes its one right place. */
const ADD = `redis.call("ZADD", KEYS[1], ARGV[1], ARGV[2])
redis.call("ZREMRANGEBYRANK", KEYS[1], 0, -1 - ${PAST_TURNS_KEPT})
return redis.call("PEXPIRE", KEYS[1], ${KEPT_MS})`;

/** Every replica's turns. This one's `own` serve while Redis is down, and if it comes back empty. */
export function sharedPastTurns(redis: SharedRedis, own: PastTurnStore): PastTurnStore {
  const keyOf = (scope: string): string => `studio:turns:${scope}`;
  const write = redis.writer(MOST_TURNS);
  return {
    async read(scope) {
      const key = keyOf(scope);
      const signed = (await redis.attempt((client) => client.zrevrange(key, 0, PAST_TURNS_KEPT - 1))) ?? [];
      const shared = signed.flatMap((one) => redis.open(key, one, pastTurnSchema) ?? []);
      const all = [...(await own.read(scope)), ...shared];
      const distinct = new Map(all.map((turn) => [`${turn.id} ${turn.history} ${turn.at}`, turn]));
      return [...distinct.values()].sort((a, b) => b.at.localeCompare(a.at)).slice(0, PAST_TURNS_KEPT);
    },
    async add(scope, conversationId, turn) {
      await own.add(scope, conversationId, turn);
      const key = keyOf(scope);
      await write((client) => client.eval(ADD, 1, key, Date.parse(turn.at), redis.sign(key, turn)));
    },
  };
}
