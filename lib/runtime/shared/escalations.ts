import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Recipient } from "@/lib/runtime/reporting/recipients";
import { type RelayedEscalation, relayedEscalationSchema } from "@/lib/runtime/reporting/relay-contract";
import { type EscalationStore, folderOf } from "@/lib/runtime/reporting/spool";
import type { Log } from "@/lib/runtime/telemetry/log";
import type { SharedRedis } from "./redis";

/** After an outage, the time for every replica to say what it delivered meanwhile. */
const SETTLING_MS = 3_000;
const MOST_LATE_WRITES = 10_000;
const RECEIPT_MS = 30 * 86_400_000;
/** Short, so that when its holder is killed, a user who tries again is still told that a person was reached. */
const LEASE = { ms: 3_000, renewMs: 500, pollMs: 50, patienceMs: 5_000 };
const IF_HOLDER = `return redis.call("GET", KEYS[1]) == ARGV[1] and redis.call("PEXPIRE", KEYS[1], ARGV[2]) or 0`;

/** One hash for each signer. It has no expiry, so a `volatile-` eviction policy never takes it. */
function placeOf(name: string): [hash: string, field: string] {
  const [folder = "", field = ""] = name.split("/");
  return [`studio:escalations:${folder}`, field];
}

/** Each escalation is both on this replica's disk and in Redis, so that it outlives either, and any replica sends it. */
export class SharedSpool implements EscalationStore {
  private readonly writeSoon: ReturnType<SharedRedis["writer"]>;
  private readonly refused = new Set<string>();

  constructor(
    private readonly redis: SharedRedis,
    private readonly disk: EscalationStore,
    private readonly log: Log,
  ) {
    this.writeSoon = redis.writer(MOST_LATE_WRITES);
  }

  async write(name: string, escalation: RelayedEscalation): Promise<void> {
    await Promise.all([this.disk.write(name, escalation), this.share(name, escalation)]);
  }

  /** It also gives Redis what only this disk has, as after an outage. */
  async list(signers: readonly string[]): Promise<string[]> {
    const own = await this.disk.list(signers);
    const shared = new Set<string>();
    for (const folder of signers.map(folderOf)) {
      const fields = await this.redis.attempt((client) => client.hkeys(placeOf(folder)[0]));
      if (!fields) return own;
      for (const field of fields) shared.add(`${folder}/${field}`);
    }
    for (const name of own.filter((one) => !shared.has(one))) {
      const escalation = await this.disk.read(name);
      if (escalation) await this.share(name, escalation);
    }
    return [...new Set([...own, ...shared])].sort();
  }

  async read(name: string): Promise<RelayedEscalation | undefined> {
    const own = await this.disk.read(name);
    if (own || this.redis.msSinceOutage < SETTLING_MS) return own;
    const signed = await this.redis.attempt((client) => client.hget(...placeOf(name)));
    if (!signed) return undefined;
    const escalation = this.redis.open(name, signed, relayedEscalationSchema);
    if (!escalation && !this.refused.has(name)) {
      this.refused.add(name);
      const [hash, field] = placeOf(name);
      const message = `In Redis, ${field} of ${hash} was altered, or signed with another STUDIO_CONTINUITY_SECRET. It is kept, and this replica will not send it.`;
      this.log.error({ event: "escalation_damaged" }, message);
    }
    return escalation;
  }

  async remove(name: string): Promise<void> {
    await this.writeSoon((client) => client.hdel(...placeOf(name)));
    await this.disk.remove(name);
  }

  private async share(name: string, escalation: RelayedEscalation): Promise<void> {
    await this.redis.attempt((client) => client.hset(...placeOf(name), this.redis.sign(name, escalation)));
  }
}

/** Runs `work` while no other replica does. Without Redis it runs anyway, as twice is better than never. */
async function withLease<Result>(
  redis: SharedRedis,
  key: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const [holder, deadline] = [crypto.randomUUID(), performance.now() + LEASE.patienceMs];
  while ((await redis.attempt((client) => client.set(key, holder, "PX", LEASE.ms, "NX"))) === null) {
    if (performance.now() > deadline) throw new Error("Another replica is still sending an escalation.");
    await sleep(LEASE.pollMs);
  }
  const holdFor = (ms: number): Promise<unknown> =>
    redis.attempt((client) => client.eval(IF_HOLDER, 1, key, holder, ms));
  const renewal = setInterval(() => holdFor(LEASE.ms), LEASE.renewMs).unref();
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await holdFor(0);
  }
}

/** One replica at a time sends an escalation, and none sends one that has reached a person. */
export function sharedRecipient(redis: SharedRedis, recipient: Recipient): Recipient {
  const writeSoon = redis.writer(MOST_LATE_WRITES);
  return (escalation) => {
    const name = redis.keyed("escalation", escalation.id);
    const key = `studio:delivered:${name}`;
    return withLease(redis, `studio:sending:${name}`, async () => {
      const receipt = await redis.attempt((client) => client.get(key));
      if (receipt && redis.open(key, receipt, z.literal(true))) return true;
      const isDelivered = await recipient(escalation);
      if (isDelivered) await writeSoon((client) => client.set(key, redis.sign(key, true), "PX", RECEIPT_MS));
      return isDelivered;
    });
  };
}
