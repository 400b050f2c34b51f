// Usage: npm run bench -- replicas [--seconds N] [--without-redis]
// Three replicas on Redis behind nginx through a release, a stop, a kill and outages; then one replica under load.
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import OpenAI from "openai";
import { z } from "zod";
import { type RedisServer, startRedis } from "@/testing/redis-server";
import { startScriptedServer, stream } from "@/testing/scripted-server";
import { type BenchStudio, startStudio } from "./replicas/bench-studio";
import { converse, newTally, type Tally } from "./replicas/conversations";
import { Fleet, freeAddress, metricOf, type Running, waitUntil } from "./replicas/fleet";
import { flood, load } from "./replicas/load";

const CONVERSATIONS = 5;
const CALLERS = [32, 256, 256, 256];
const OTHER_KEY = "another-app";
const KILL = "it is killed";

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "20" },
    "without-redis": { type: "boolean", default: false },
  },
});
const seconds = z.coerce.number().positive().parse(values.seconds);

async function runsRelease({ url }: Running, number: number): Promise<boolean> {
  return (await (await fetch(`${url}/api/ready`)).json()).release?.number === number;
}

async function waitingOn(disk: string): Promise<number> {
  const files = await readdir(disk, { recursive: true });
  return files.filter((file) => file.startsWith("escalations") && file.endsWith(".json")).length;
}

/** On Redis, no conversation echoes the continuity header. Without it, all do. */
async function holdConversations(
  url: string,
  key: string,
  phases: Record<string, () => unknown>,
): Promise<Map<string, Tally>> {
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: key });
  const tallies = new Map(Object.keys(phases).map((name) => [name, newTally()]));
  let [tally = newTally()] = tallies.values();
  let isOn = true;
  const talking = Array.from({ length: CONVERSATIONS }, async () => {
    while (isOn) await converse(client, values["without-redis"], () => tally);
  });
  try {
    for (const [name, own] of tallies) {
      tally = own;
      console.error(`${new Date().toLocaleTimeString()} ${name}`);
      await phases[name]?.();
      await sleep(seconds * 1000);
    }
  } finally {
    isOn = false;
    await Promise.all(talking);
  }
  return tallies;
}

/**
 * A kill breaks off the replies that the replica was streaming, and an override that is ended while Redis is down can
 * come back and reach its turn limit. Nothing else may go wrong.
 */
function report(tallies: Map<string, Tally>, escalated: readonly string[]): boolean {
  const inbox = new Set(escalated);
  const rows = [...tallies].map(([phase, { releases, escalations, ...counts }]) => ({
    phase,
    ...counts,
    releases: [...releases].join(", "),
    escalations: escalations.length,
    "not in inbox": escalations.filter((id) => !inbox.has(id)).length,
  }));
  console.table(rows);
  const doubled = escalated.length - inbox.size;
  console.log(`Escalations that are in the inbox twice: ${doubled}`);
  return (
    doubled === 0 &&
    rows.every(({ revived }) => revived === 0) &&
    rows.every(
      (row) =>
        row.lost <= (row.phase === KILL ? CONVERSATIONS : 0) && row.dropped + row["not in inbox"] === 0,
    )
  );
}

async function measure(
  fleet: Fleet,
  studio: BenchStudio,
  upstreamUrl: string,
  redis: RedisServer | undefined,
): Promise<boolean> {
  const variables = {
    STUDIO_API_KEYS: `${studio.key},${OTHER_KEY}`,
    STUDIO_BUNDLE_KEY: studio.signer,
    OPENAI_BASE_URL: upstreamUrl,
    STUDIO_CHAT_MODEL: "scripted",
    STUDIO_REDIS_URL: redis?.url ?? "",
  };
  const start = (address: URL): Promise<Running> => fleet.startReplica(address, studio.url, variables);
  const addresses = await Promise.all([freeAddress(), freeAddress(), freeAddress()]);
  const [address] = addresses;
  let [first, second, third] = await Promise.all([start(address), start(addresses[1]), start(addresses[2])]);
  const nginx = await fleet.startNginx(addresses);

  let deleted = 0;
  const tallies = await holdConversations(nginx.url, studio.key, {
    steady: () => undefined,
    async "a release is published"(): Promise<void> {
      await studio.publish();
      for (const one of [first, second, third]) await waitUntil("release 2", () => runsRelease(one, 2));
    },
    "one replica is stopped": () => first.stop(),
    "the studio goes down": () => studio.goDown(),
    async "the replica restarts"(): Promise<void> {
      first = await start(address);
    },
    async [KILL](): Promise<void> {
      await waitUntil("an escalation on its disk", async () => (await waitingOn(fleet.diskOf(address))) > 0);
      await first.stop("SIGKILL");
      if (!redis) return;
      deleted = await waitingOn(fleet.diskOf(address));
      await rm(fleet.diskOf(address), { recursive: true });
    },
    async "the studio and it come back"(): Promise<void> {
      await studio.comeBack();
      first = await start(address);
    },
    ...(redis && { "Redis is killed": redis.kill, "Redis comes back": redis.start }),
  });
  for (const { url } of [first, second, third]) {
    await waitUntil("the escalations", async () => (await metricOf(url, "studio_waiting_escalations")) === 0);
  }
  const lostNothing = report(tallies, await studio.escalated());
  console.log(`Escalations that were waiting on the disk that was deleted: ${deleted}`);

  const rounds = [];
  for (const callers of CALLERS) rounds.push(await load(second.url, studio.key, callers, seconds));
  console.table(rounds);
  const flooded = await flood(second.url, studio.key, OTHER_KEY);
  console.table([flooded]);
  return lostNothing && [...rounds, flooded].every(({ failed }) => failed === 0);
}

const folder = await mkdtemp(path.join(tmpdir(), "behavior-studio-bench-"));
const fleet = new Fleet(folder);
const studio = await startStudio();
const upstream = await startScriptedServer(async () => {
  await sleep(100);
  return stream(["Please ", "get help."]);
});
let redis: RedisServer | undefined;
try {
  if (!values["without-redis"]) redis = await startRedis(folder);
  process.exitCode = (await measure(fleet, studio, upstream.baseUrl, redis)) ? 0 : 1;
} finally {
  await fleet.stop();
  await Promise.all([studio.close(), upstream.close(), redis?.kill()]);
  await rm(folder, { recursive: true });
}
