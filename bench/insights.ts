// Usage: npm run bench -- insights [DECISIONS] [TURNS]
// Times the insights page's requests on a store of synthetic decisions, then recording's share of real turns.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findDecisions } from "@/db/decision-queries";
import { addDecisions } from "@/db/decision-store";
import { readEnvironment } from "@/lib/config/environment";
import type { DecisionRecord } from "@/lib/domain/decision";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { lookUpConversations } from "@/lib/monitoring/insights/lookup";
import { behaviorsOn, summarize } from "@/lib/monitoring/insights/summary";
import { groupUnmatched } from "@/lib/monitoring/insights/unmatched";
import type { LiveTurn } from "@/lib/runtime/host";
import { decideTurn } from "@/lib/runtime/live-turn";
import { createStudio, loadExample } from "@/lib/studio/create-studio";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import type { Studio } from "@/lib/studio/studio";
import { DAY_MS } from "@/lib/workspace/recorder";
import { sampleDecision, sampleScore } from "@/testing/sample-decision";

const [DECISIONS = 1_000_000, TURNS = 600] = process.argv.slice(2).map(Number);
const BARS = { pageMs: 1_000, share: 0.05 };
const SCOPE = { traffic: "live", service_id: "coach" };
const AT_ONCE = 20_000;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function fill({ database }: Studio, ids: string[]): Promise<void> {
  const [now, span] = [Date.now(), 29 * DAY_MS];
  function decision(n: number): DecisionRecord {
    const id = (offset: number): string => ids[(n + offset) % ids.length] ?? "";
    const applied = n % 5 < 3 ? [sampleScore(id(0))] : [];
    const missed = [1, 2].map((offset) =>
      sampleScore(id(offset), { outcome: "rejected", reason: "under_threshold", near_miss: n % 100 === 0 }),
    );
    return sampleDecision({
      at: new Date(now - span * (1 - n / DECISIONS)).toISOString(),
      conversation_id: `conversation-${Math.floor(n / 5)}`,
      turn: (n % 5) + 1,
      mode: applied.length > 0 ? "MERGE" : null,
      engine_ms: 5 + (n % 90),
      behaviors: [...applied, ...missed],
    });
  }
  for (let start = 0; start < DECISIONS; start += AT_ONCE) {
    const length = Math.min(AT_ONCE, DECISIONS - start);
    await addDecisions(
      database,
      Array.from({ length }, (_, offset) => decision(start + offset)),
    );
  }
}

/** Turns run back to back, each on a new message, and are written each second, as the queue's timer does. */
async function recordingShare(studio: Studio): Promise<{ turnMs: number; recordMs: number }> {
  const host = studioHost(studio);
  const live = (await host.services()).find(({ service }) => service.id === SCOPE.service_id);
  if (!live) throw new Error(`The example has no service "${SCOPE.service_id}".`);
  const ended: LiveTurn[] = [];
  const holding = { ...host, record: (turn: LiveTurn): void => void ended.push(turn) };
  async function turn(n: number): Promise<void> {
    const messages = [
      { role: "user" as const, text: `${ordinary.messages[n % ordinary.messages.length]} (${n})` },
    ];
    const input = { source: "rest" as const, messages, conversation_id: `timed-${n}`, known: { from: 0 } };
    if (live) (await decideTurn(holding, live, input)).finish();
  }
  await turn(TURNS);
  let [turnMs, recordMs, written] = [0, 0, 0];
  for (let n = 0; n < TURNS; n++) {
    turnMs += await timed(() => turn(n));
    if (turnMs - written < 1_000 && n < TURNS - 1) continue;
    written = turnMs;
    recordMs += await timed(() => {
      for (const one of ended.splice(0)) host.record(one);
      return studio.recorder.flush();
    });
  }
  return { turnMs: turnMs / TURNS, recordMs: recordMs / TURNS };
}

const folder = mkdtempSync(path.join(tmpdir(), "bench-insights-"));
const file = path.join(folder, "studio.db");
const studio = await createStudio(file, readEnvironment({}));
try {
  await loadExample(studio);
  const { database } = studio;
  const ids = behaviorsOn(await studio.workspace(), SCOPE.service_id).map(({ id }) => id);
  await fill(studio, ids);
  console.log(`${DECISIONS.toLocaleString("en")} decisions, ${Math.round(statSync(file).size / 2 ** 20)} MB`);
  const pageMs = await timed(async () => {
    await summarize(studio, SCOPE);
    await findDecisions(database, { ...SCOPE, only: "near_miss" }, { limit: 11 });
    await groupUnmatched(studio, SCOPE);
  });
  const version = { behavior_id: ids[0] ?? "", version: 1 };
  const lookups = {
    "One conversation": () => findDecisions(database, { conversation_id: "conversation-7" }, { limit: 51 }),
    "One version's turns": () => findDecisions(database, version, { limit: 51 }),
    "One version's conversations": () => lookUpConversations(studio, { ...version, limit: 200 }),
  };
  console.log(`The insights page's data: ${pageMs.toFixed(0)} ms (bar: ${BARS.pageMs} ms)`);
  for (const [name, find] of Object.entries(lookups))
    console.log(`${name}: ${(await timed(find)).toFixed(0)} ms`);
  const { turnMs, recordMs } = await recordingShare(studio);
  const share = recordMs / turnMs;
  console.log(
    `Recording, its write included: ${recordMs.toFixed(2)} ms on a turn of ${turnMs.toFixed(1)} ms, ${(share * 100).toFixed(1)}% (bar: ${BARS.share * 100}%)`,
  );
  if (pageMs > BARS.pageMs || share > BARS.share) process.exitCode = 1;
} finally {
  await studio.close();
  rmSync(folder, { recursive: true });
}
