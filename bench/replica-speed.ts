// Usage: npm run bench -- replica-speed [--seconds N] [--minutes N] [--rate N]
// One replica: 64 callers against one, in rounds of so many seconds; then its memory over so many minutes of varied
// load, at so many requests a second. A duration of 0 leaves that row out.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { z } from "zod";
import { startScriptedServer, stream } from "@/testing/scripted-server";
import { startStudio } from "./replicas/bench-studio";
import { Fleet, freeAddress, metricOf } from "./replicas/fleet";
import { load } from "./replicas/load";
import { variedLoad } from "./replicas/varied-load";
import { printTable } from "./support/table";

const ROUNDS = 3;
const CALLERS = 64;
const TARGET = { callers: 1.7, memory: 1.05 };

const amount = (usual: number): z.ZodType<number> => z.coerce.number().min(0).default(usual);
const { seconds, minutes, rate } = z
  .object({ seconds: amount(5), minutes: amount(10), rate: amount(10) })
  .parse(
    parseArgs({
      options: { seconds: { type: "string" }, minutes: { type: "string" }, rate: { type: "string" } },
    }).values,
  );

const rows: string[][] = [];
function report(title: string, ours: number, other: number, unit: string, target = ""): void {
  rows.push([
    title,
    `${ours.toFixed(1)} ${unit}`,
    `${other.toFixed(1)} ${unit}`,
    (ours / other).toFixed(2),
    target,
  ]);
}

/** The two take turns, so that a busy moment of the machine falls on both. */
async function compareCallers(url: string, key: string): Promise<void> {
  async function round(callers: number): Promise<{ perSecond: number; cpuMs: number }> {
    const cpu = (): Promise<number> => metricOf(url, "process_cpu_seconds_total");
    const [before, started] = [await cpu(), performance.now()];
    const { turns = 0, failed, refused } = await load(url, key, callers, seconds, { probesHealth: false });
    if (failed || refused) throw new Error(`${failed} turns failed, and ${refused} were refused.`);
    const perSecond = (1000 * turns) / (performance.now() - started);
    return { perSecond, cpuMs: (1000 * ((await cpu()) - before)) / turns };
  }
  await round(CALLERS);
  const rounds = [];
  for (let count = 0; count < ROUNDS; count++)
    rounds.push({ one: await round(1), many: await round(CALLERS) });
  for (const [title, figure, unit, target] of [
    [`${CALLERS} callers on a replica, against one`, "perSecond", "turns/s", `${TARGET.callers} at least`],
    ["Its CPU time for a turn then", "cpuMs", "ms", ""],
  ] as const) {
    const [many, one] = [rounds.map((r) => r.many[figure]), rounds.map((r) => r.one[figure])];
    report(title, median(many), median(one), unit, target);
  }
}

/** The first third is left out, since caches and ONNX Runtime's arena fill during it. */
async function watchMemory(url: string, key: string): Promise<void> {
  const samples: number[] = [];
  const sampling = setInterval(async () => {
    samples.push((await metricOf(url, "process_resident_memory_bytes")) / 2 ** 20);
  }, 1_000);
  const counts = await variedLoad(url, key, minutes * 60, rate).finally(() => clearInterval(sampling));
  const part = (index: number, of: number): number =>
    median(samples.slice((index * samples.length) / of, Math.ceil(((index + 1) * samples.length) / of)));
  console.log("Requests by status:", counts);
  console.log(
    "MB in each tenth:",
    Array.from({ length: 10 }, (_, tenth) => Math.round(part(tenth, 10))).join(" "),
  );
  const title = `A replica's memory over ${minutes} minutes of varied load: the last third, against the middle one`;
  report(title, part(2, 3), part(1, 3), "MB", `${TARGET.memory} at most`);
}

const folder = await mkdtemp(path.join(tmpdir(), "behavior-studio-bench-"));
const fleet = new Fleet(folder);
const studio = await startStudio();
const upstream = await startScriptedServer(() => {
  upstream.requests.length = 0;
  return stream(["Please ", "get help."]);
});
try {
  const { url } = await fleet.startReplica(await freeAddress(), studio.url, {
    STUDIO_API_KEYS: studio.key,
    STUDIO_BUNDLE_KEY: studio.signer,
    OPENAI_BASE_URL: upstream.baseUrl,
    STUDIO_CHAT_MODEL: "scripted",
  });
  if (seconds > 0) await compareCallers(url, studio.key);
  if (minutes > 0) await watchMemory(url, studio.key);
  printTable(["Measure", "Ours", "Against", "Ratio", "Target"], rows);
} finally {
  await fleet.stop();
  await Promise.all([studio.close(), upstream.close()]);
  await rm(folder, { recursive: true });
}
