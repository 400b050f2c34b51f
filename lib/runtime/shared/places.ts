import { z } from "zod";
import type { Holdings, Peers } from "@/lib/runtime/admission";
import type { SharedRedis } from "./redis";

/** A replica that is killed holds its places for this long. One that lives reports every second. */
const SILENT_SECONDS = 5;

/** One step, so that of two claims at the same moment the later sees the earlier. It goes by the server's clock. */
const REPORT = `local now = redis.call("TIME")[1]
redis.call("HSET", KEYS[1], ARGV[1], ARGV[2])
redis.call("ZADD", KEYS[2], now, ARGV[1])
for _, silent in ipairs(redis.call("ZRANGEBYSCORE", KEYS[2], "-inf", now - ${SILENT_SECONDS})) do
  redis.call("HDEL", KEYS[1], silent)
  redis.call("ZREM", KEYS[2], silent)
end
for _, key in ipairs(KEYS) do redis.call("EXPIRE", key, ${SILENT_SECONDS}) end
return ARGV[3] == "ask" and redis.call("HVALS", KEYS[1]) or {}`;

const reportSchema = z.object({ id: z.string(), limit: z.int(), held: z.record(z.string(), z.int()) });

/** Tells the other replicas which places each key holds here, and asks which it holds there. */
export function sharedPlaces(redis: SharedRedis): Peers {
  const id = crypto.randomUUID();
  const key = `studio:places:${redis.keyed("places")}`;
  let latest: Holdings | undefined;

  async function report(own: Holdings, purpose: "tell" | "ask"): Promise<unknown> {
    latest = own;
    const held = Object.fromEntries([...own.held].map(([share, places]) => [redis.keyed(share), places]));
    const signed = redis.sign(key, { id, limit: own.limit, held });
    return redis.attempt((client) => client.eval(REPORT, 2, key, `${key}:seen`, id, signed, purpose));
  }
  redis.onBeat(async () => latest && report(latest, "tell"));

  return {
    tell: (own) => void report(own, "tell"),
    async ask(own, share) {
      const [name, shares] = [
        redis.keyed(share),
        new Set([...own.held.keys()].map((one) => redis.keyed(one))),
      ];
      const others = (z.array(z.string()).safeParse(await report(own, "ask")).data ?? [])
        .flatMap((signed) => redis.open(key, signed, reportSchema) ?? [])
        .filter((other) => other.id !== id);
      for (const { held } of others) for (const one of Object.keys(held)) shares.add(one);
      return {
        heldElsewhere: others.reduce((sum, { held }) => sum + (held[name] ?? 0), 0),
        equalPart: others.reduce((sum, { limit }) => sum + limit, own.limit) / shares.size,
      };
    },
  };
}
