import { describe, expect, it, onTestFinished, vi } from "vitest";
import { continuitySchema } from "@/lib/domain/continuity";
import { PAST_TURNS_KEPT, type PastTurn } from "@/lib/domain/past-turn";
import { Admission, type Claim } from "@/lib/runtime/admission";
import { pastTurnsInMemory } from "@/lib/runtime/continuity/memory-store";
import type { Recipient } from "@/lib/runtime/reporting/recipients";
import { EscalationRelay } from "@/lib/runtime/reporting/relay";
import { folderOf, Spool } from "@/lib/runtime/reporting/spool";
import { REDIS_PROGRAM, startRedis } from "@/testing/redis-server";
import { scratchFolder } from "@/testing/run-cli";
import { raised } from "@/testing/sample-escalation";
import { SharedSpool, sharedRecipient } from "./escalations";
import { sharedPastTurns } from "./past-turns";
import { sharedPlaces } from "./places";
import { SharedRedis } from "./redis";

const { TEST_REDIS_URL } = process.env;
const PATIENCE = 30_000;

async function ownServer() {
  const server = await startRedis(scratchFolder());
  onTestFinished(server.kill);
  return server;
}

/** Each `join` is a replica with a disk of its own. Fleets have different secrets and signers, so tests share a server. */
async function startFleet(given = TEST_REDIS_URL) {
  const [url, name] = [given ?? (await ownServer()).url, crypto.randomUUID()];
  const recipient = vi.fn<Recipient>(async () => true);
  async function join(secret: string = name) {
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const redis = new SharedRedis(url, secret, log);
    const relay = new EscalationRelay({
      spool: new SharedSpool(redis, new Spool(scratchFolder(), log), log),
      recipient: sharedRecipient(redis, recipient),
      ...{ signers: () => [name], retentionDays: 30, log },
    });
    const turns = sharedPastTurns(redis, pastTurnsInMemory());
    const admission = new Admission(4, sharedPlaces(redis));
    await redis.start();
    onTestFinished(() => redis.stop());
    return {
      ...{ redis, relay, admission },
      keep: (turn: number) => turns.add(name, "the-id", pastTurn(turn)),
      recall: async () => (await turns.read(name)).map(({ after }) => after.turn),
      raise: (id: string, keepsText = false) => relay.deliver(raised(id), { signer: name, keepsText }),
      errors: () => log.error.mock.calls.map(([{ event }]) => event),
    };
  }
  const keys = { turns: `studio:turns:${name}`, escalations: `studio:escalations:${folderOf(name)}` };
  const sent = () => recipient.mock.calls.map(([{ id }]) => id).sort();
  return { join, recipient, sent, keys, one: await join(), other: await join() };
}

function pastTurn(turn: number): PastTurn {
  const at = new Date(turn * 1000).toISOString();
  return { id: `${turn}`, at, history: "", mark: "", joined: 1, after: continuitySchema.parse({ turn }) };
}

/** Resolves, once the turn is in, to what ends it. */
function occupy(admission: Admission, claim: Claim) {
  return new Promise<() => Promise<void>>((resolve, reject) => {
    const ran = admission.run(
      claim,
      () => new Promise<void>((end) => resolve(() => Promise.all([end(), ran]).then())),
    );
    ran.catch(reject);
  });
}

describe.skipIf(!TEST_REDIS_URL && !REDIS_PROGRAM)("replicas on one Redis", () => {
  it("share a conversation's latest turns, for a day", async () => {
    const { one, other, keys } = await startFleet();
    for (let turn = 1; turn <= 25; turn++) await (turn % 2 ? one : other).keep(turn);
    expect(await other.recall()).toEqual(Array.from({ length: PAST_TURNS_KEPT }, (_, back) => 25 - back));
    expect(await one.redis.attempt((client) => client.zcard(keys.turns))).toBe(PAST_TURNS_KEPT);
    expect(await one.redis.attempt((client) => client.ttl(keys.turns))).toBeGreaterThan(86_000);
  });

  it("believe no turn that was altered, moved, or signed with another secret", async () => {
    const { one, other, join, keys } = await startFleet();
    await one.keep(1);
    await (await join("another secret")).keep(2);
    const altered = one.redis.sign(keys.turns, pastTurn(3)).replace('"turn":3', '"turn":4');
    for (const value of [altered, one.redis.sign("elsewhere", pastTurn(5)), "", "é".repeat(50)]) {
      await one.redis.attempt((client) => client.zadd(keys.turns, 9_000, value));
    }
    expect(await other.recall()).toEqual([1]);
  });

  it("send each other's escalations once, with text only where the service keeps it", async () => {
    const { one, other, join, recipient, sent, keys } = await startFleet();
    const stored = async () => String(await one.redis.attempt((client) => client.hvals(keys.escalations)));
    recipient.mockRejectedValue(new Error("Down"));
    for (const id of "abc") expect(await one.raise(id)).toBe(false);
    expect(await stored()).not.toContain("private words");
    await one.raise("d", true);
    expect(await stored()).toContain("private words");
    expect(await one.redis.attempt((client) => client.ttl(keys.escalations))).toBe(-1);

    recipient.mockClear().mockResolvedValue(true);
    await Promise.all([other.relay.flush(), (await join()).relay.flush()]);
    expect(sent()).toEqual([..."abcd"]);
    await one.relay.flush();
    expect(await Promise.all([other.raise("a"), one.raise("e"), other.raise("e")])).toEqual([
      true,
      true,
      true,
    ]);
    expect([sent(), await one.relay.waiting(), await stored()]).toEqual([[..."abcde"], [], ""]);
  });

  it("keep an escalation of another secret, say so once, and do not send it", async () => {
    const { one, join, recipient } = await startFleet();
    recipient.mockRejectedValueOnce(new Error("Down"));
    await (await join("another secret")).raise("a");
    await one.relay.flush();
    await one.relay.flush();
    expect(recipient).toHaveBeenCalledOnce();
    expect([(await one.relay.waiting()).length, one.errors()]).toEqual([1, ["escalation_damaged"]]);
  });

  it("count a key's long turns together, even in a burst", async () => {
    const { one, other } = await startFleet();
    const long = { share: "long key", places: 1 };
    const burst = await Promise.allSettled(
      [one, other, one, other].map(({ admission }) => occupy(admission, long)),
    );
    const ends = burst.flatMap((turn) => (turn.status === "fulfilled" ? turn.value : []));
    expect(ends).toHaveLength(2);
    await expect(occupy(other.admission, long)).rejects.toMatchObject({ code: "rate_limited" });
    await occupy(other.admission, { share: "short key" });
    for (const end of ends) await end();
    await vi.waitFor(() => occupy(other.admission, { ...long, places: 2 }), PATIENCE);
  });

  it("give a key that has its part of them all no further part of a full one", async () => {
    const { one, other } = await startFleet();
    for (let place = 0; place < 4; place++) {
      await occupy(one.admission, { share: "first" });
      await occupy(other.admission, { share: "second" });
    }
    await one.redis.attempt((client) => client.ping());
    await expect(occupy(other.admission, { share: "first" })).rejects.toMatchObject({ code: "rate_limited" });
    await occupy(other.admission, { share: "third" });
  });

  it("free the places of a replica that has gone silent", async () => {
    const { one, other } = await startFleet();
    const long = { share: "long key", places: 2 };
    await occupy(one.admission, long);
    await one.redis.stop();
    await expect(occupy(other.admission, long)).rejects.toThrow("long turns");
    await vi.waitFor(() => occupy(other.admission, long), { timeout: PATIENCE, interval: 250 });
  });

  it.each(["killed", "frozen", "full"])("work alone while it is %s, and catch up afterwards", async (how) => {
    const server = await ownServer();
    const { one, other, recipient, sent } = await startFleet(server.url);
    const allow = (bytes: number) =>
      one.redis.attempt((client) =>
        client.config("SET", "maxmemory-policy", "noeviction", "maxmemory", bytes),
      );
    await one.keep(1);
    recipient.mockRejectedValue(new Error("Down"));
    await one.raise("before");

    await (how === "killed" ? server.kill() : how === "frozen" ? server.signal("SIGSTOP") : allow(1));
    await one.keep(2);
    await one.raise("during");
    await occupy(one.admission, { share: "long key", places: 2 });
    expect(await one.recall()).toEqual([2, 1]);
    recipient.mockClear().mockResolvedValue(true);
    expect(await one.raise("before")).toBe(true);
    await vi.waitFor(() => expect([one.redis.isUp, other.redis.isUp]).toEqual([false, false]), PATIENCE);

    await (how === "killed" ? server.start() : how === "frozen" ? server.signal("SIGCONT") : allow(2 ** 29));
    await vi.waitFor(async () => expect(await other.recall()).toEqual([2, 1]), PATIENCE);
    await one.relay.waiting();
    await vi.waitFor(async () => {
      await other.relay.flush();
      expect(sent()).toEqual(["before", "during"]);
    }, PATIENCE);
    expect(one.errors()).toEqual(["redis_failed"]);
  });

  it("start without it, and name a wrong password as the cause", async () => {
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const redis = new SharedRedis((await ownServer()).url.replace("for-tests", "mistyped"), "secret", log);
    await redis.start();
    await redis.stop();
    expect(log.error.mock.calls).toEqual([[{ event: "redis_failed" }, expect.stringContaining("WRONGPASS")]]);
  });
});
