import { readBatch } from "@/db/batch-store";
import { type Counts, type Days, MEASURES, noCounts, readDays, type Scope } from "@/db/daily-counts";
import { countEscalations, type EscalationCount } from "@/db/escalation-store";
import { batchNumberOf, batchTraffic, type PinnedBehavior } from "@/lib/domain/batch";
import { runsOn } from "@/lib/domain/behavior";
import { isSimulated } from "@/lib/domain/decision";
import { groupBy } from "@/lib/domain/group-by";
import type { Snapshot } from "@/lib/domain/snapshot";
import { DAY_MS } from "@/lib/workspace/recorder";
import type { Stores } from "@/lib/workspace/stores";
import { type SuddenChange, suddenChange } from "./sudden-change";

const DAYS = 30;
const OVER_FIRED = { share: 0.25, fewestTurns: 20 };

export type Escalated = Pick<EscalationCount, "raised" | "needed" | "not_needed">;

export interface BehaviorSummary extends Counts {
  id: string;
  name: string;
  /** Its turns on each of the summary's `days`. */
  daily: number[];
  over_fired: boolean;
  change: SuddenChange | null;
  escalations: Escalated;
}

export interface Summary extends Scope {
  total: Counts;
  /** In UTC, today last. Empty for a batch run. */
  days: (Counts & { day: string })[];
  /** Those that fired most come first, and those that never did last. */
  behaviors: BehaviorSummary[];
  /** Rounded up by about a tenth at most. */
  latency: { median_ms: number; p95_ms: number };
  escalations: Escalated;
  changes: (SuddenChange & { measure: "matched" | "overrides" | "degraded" })[];
  dropped: number;
}

/** Those that can fire on this service. */
export function behaviorsOn({ behaviors }: Snapshot, serviceId: string): PinnedBehavior[] {
  return behaviors
    .filter(({ content }) => runsOn(content, serviceId))
    .map(({ id, version, content }) => ({ id, version, name: content.name }));
}

function sum(rows: readonly Counts[]): Counts {
  const total = noCounts();
  for (const row of rows) for (const measure of MEASURES) total[measure] += row[measure];
  return total;
}

function escalated(rows: readonly EscalationCount[]): Escalated {
  const of = (field: keyof Escalated): number => rows.reduce((total, row) => total + row[field], 0);
  return { raised: of("raised"), needed: of("needed"), not_needed: of("not_needed") };
}

function quantile(latencies: Days["latencies"], rank: number): number {
  let seen = 0;
  for (const { up_to_ms, turns } of latencies) {
    seen += turns;
    if (seen >= rank) return up_to_ms;
  }
  return 0;
}

async function expectedIn(studio: Stores, { traffic, service_id }: Scope): Promise<PinnedBehavior[]> {
  if (isSimulated(traffic)) {
    const { number, sides } = await readBatch(studio.database, batchNumberOf(traffic));
    return sides.find(({ name }) => batchTraffic(number, name) === traffic)?.behaviors ?? [];
  }
  const live = await studio.live();
  return live ? behaviorsOn(live, service_id) : [];
}

/** Reads the daily counts alone, so its cost does not grow with the number of decisions. */
export async function summarize(studio: Stores, scope: Scope, now = Date.now()): Promise<Summary> {
  const dates = Array.from({ length: isSimulated(scope.traffic) ? 0 : DAYS }, (_, position) =>
    new Date(now - (DAYS - 1 - position) * DAY_MS).toISOString().slice(0, 10),
  );
  const { counts, latencies, dropped } = await readDays(studio.database, scope, dates[0] ?? "");
  const raised =
    scope.traffic === "live"
      ? await countEscalations(studio.database, { serviceId: scope.service_id, from: dates[0] })
      : [];
  const rowsById = groupBy(counts, ({ behavior_id }) => behavior_id);
  const daysOf = (id: string): Summary["days"] =>
    dates.map((day) => ({ day, ...sum(rowsById.get(id)?.filter((row) => row.day === day) ?? []) }));
  const [total, days] = [sum(rowsById.get("") ?? []), daysOf("")];

  const expected = new Map((await expectedIn(studio, scope)).map(({ id, name }) => [id, name]));
  const latest = new Map((await studio.workspace()).behaviors.map(({ id, content }) => [id, content.name]));
  const ids = [...new Set([...expected.keys(), ...rowsById.keys()])].filter((id) => id !== "");
  const behaviors = ids.map((id): BehaviorSummary => {
    const [own, daily] = [sum(rowsById.get(id) ?? []), daysOf(id).map(({ turns }) => turns)];
    return {
      ...{ id, daily, ...own },
      name: expected.get(id) ?? latest.get(id) ?? id,
      over_fired: total.turns >= OVER_FIRED.fewestTurns && own.turns > total.turns * OVER_FIRED.share,
      change: suddenChange(days.map(({ day, turns }, at) => ({ day, count: daily[at] ?? 0, of: turns }))),
      escalations: escalated(raised.filter(({ behavior_id }) => behavior_id === id)),
    };
  });
  return {
    ...{ traffic: scope.traffic, service_id: scope.service_id, total, days },
    behaviors: behaviors.sort((one, other) => other.turns - one.turns || one.name.localeCompare(other.name)),
    latency: {
      median_ms: quantile(latencies, total.turns / 2),
      p95_ms: quantile(latencies, total.turns * 0.95),
    },
    escalations: escalated(raised),
    changes: (["matched", "overrides", "degraded"] as const).flatMap((measure) => {
      const change = suddenChange(days.map((day) => ({ day: day.day, count: day[measure], of: day.turns })));
      return change ? [{ ...change, measure }] : [];
    }),
    dropped: isSimulated(scope.traffic) ? 0 : dropped,
  };
}
