import { and, eq, gte, sql } from "drizzle-orm";
import { cached } from "@/lib/domain/cache";
import { appliedIn, type DecisionRecord, type Rating, unsureOf, wasCorrected } from "@/lib/domain/decision";
import type { Database } from "./database";
import { dailyCounts, dailyDrops, dailyLatencies } from "./schema/decisions";

export const MEASURES = [
  "turns",
  "matched",
  "overrides",
  "repeats",
  "degraded",
  "engine_ms",
  "helpful",
  "unhelpful",
  "checked",
  "corrected",
  "unsure",
  "early_kept",
  "early_cancelled",
  "early_saved_ms",
  "early_wasted_tokens",
] as const;
export type Counts = Record<(typeof MEASURES)[number], number>;
export type DailyCount = typeof dailyCounts.$inferSelect;
type DailyLatency = typeof dailyLatencies.$inferSelect;
type Counted = Omit<DecisionRecord, "text">;

export function noCounts(): Counts {
  return {
    turns: 0,
    matched: 0,
    overrides: 0,
    repeats: 0,
    degraded: 0,
    engine_ms: 0,
    helpful: 0,
    unhelpful: 0,
    checked: 0,
    corrected: 0,
    unsure: 0,
    early_kept: 0,
    early_cancelled: 0,
    early_saved_ms: 0,
    early_wasted_tokens: 0,
  };
}

const LATENCY_STEP = 1.1;
const ADD_COUNTS = `insert into daily_counts (traffic, service_id, day, behavior_id, ${MEASURES.join(", ")})
  values (@traffic, @service_id, @day, @behavior_id, ${MEASURES.map((name) => `@${name}`).join(", ")})
  on conflict do update set ${MEASURES.map((name) => `${name} = ${name} + excluded.${name}`).join(", ")}`;
const ADD_LATENCY = `insert into daily_latencies (traffic, service_id, day, up_to_ms, turns)
  values (@traffic, @service_id, @day, @up_to_ms, @turns) on conflict do update set turns = turns + excluded.turns`;

/** Adds up in memory, so that a day's row is written once for a whole batch of decisions. */
export class Tally {
  private readonly counts = new Map<string, DailyCount>();
  private readonly latencies = new Map<string, DailyLatency>();

  add(decision: Counted): void {
    const { traffic, service_id, at, mode, degraded, engine_ms, early_reply: early } = decision;
    const weight = decision.weight ?? 1;
    const applied = appliedIn(decision);
    const whole = { id: "", override: mode === "OVERWRITE", repeat: applied.some(({ repeat }) => repeat) };
    for (const { id, override, repeat } of [whole, ...applied]) {
      const row = this.row(decision, id);
      row.turns += weight;
      row.matched += weight * Number(applied.length > 0);
      row.overrides += weight * Number(override);
      row.repeats += weight * Number(repeat);
      row.degraded += weight * Number(degraded !== null);
      row.checked += weight * Number(Boolean(decision.enforcement?.corrections));
      row.corrected += weight * Number(wasCorrected(decision));
      row.engine_ms += weight * engine_ms;
      if (!early) continue;
      row[early.kept ? "early_kept" : "early_cancelled"] += weight;
      row.early_saved_ms += weight * early.saved_ms;
      row.early_wasted_tokens += weight * early.wasted_tokens;
    }
    const unsure = unsureOf(decision).map(({ id }) => id);
    for (const id of unsure.length > 0 ? ["", ...unsure] : []) this.row(decision, id).unsure += weight;
    const steps = Math.ceil(Math.log(Math.max(engine_ms, 1)) / Math.log(LATENCY_STEP));
    const place = { traffic, service_id, day: at.slice(0, 10), up_to_ms: Math.ceil(LATENCY_STEP ** steps) };
    const key = JSON.stringify(place);
    this.latencies.set(key, { ...place, turns: (this.latencies.get(key)?.turns ?? 0) + weight });
  }

  rate(decision: Counted, rating: Rating, change: 1 | -1): void {
    for (const id of ["", ...appliedIn(decision).map(({ id }) => id)])
      this.row(decision, id)[rating] += change * (decision.weight ?? 1);
  }

  /** Call it inside the transaction that writes what it counts. */
  save({ $client }: Database): void {
    const [addCounts, addLatency] = [$client.prepare(ADD_COUNTS), $client.prepare(ADD_LATENCY)];
    for (const row of this.counts.values()) addCounts.run(row);
    for (const row of this.latencies.values()) addLatency.run(row);
  }

  private row({ traffic, service_id, at }: Counted, behavior_id: string): DailyCount {
    const day = at.slice(0, 10);
    const key = JSON.stringify([traffic, service_id, day, behavior_id]);
    return cached(this.counts, key, () => ({ traffic, service_id, day, behavior_id, ...noCounts() }));
  }
}

export interface Scope {
  traffic: string;
  service_id: string;
}

export interface Days {
  counts: DailyCount[];
  /** The quickest first. */
  latencies: { up_to_ms: number; turns: number }[];
  /** Of all services, since a queue does not look at what it drops. */
  dropped: number;
}

export async function readDays(database: Database, scope: Scope, firstDay: string): Promise<Days> {
  const within = (table: typeof dailyCounts | typeof dailyLatencies): ReturnType<typeof and> =>
    and(eq(table.traffic, scope.traffic), eq(table.service_id, scope.service_id), gte(table.day, firstDay));
  const drops = database.select().from(dailyDrops).where(gte(dailyDrops.day, firstDay)).all();
  return {
    counts: database.select().from(dailyCounts).where(within(dailyCounts)).all(),
    latencies: database
      .select({ up_to_ms: dailyLatencies.up_to_ms, turns: sql<number>`sum(${dailyLatencies.turns})` })
      .from(dailyLatencies)
      .where(within(dailyLatencies))
      .groupBy(dailyLatencies.up_to_ms)
      .orderBy(dailyLatencies.up_to_ms)
      .all(),
    dropped: drops.reduce((sum, { dropped }) => sum + dropped, 0),
  };
}
