import { z } from "zod";
import { listed } from "@/lib/domain/display";
import {
  CONVERSATIONS,
  formatMeasure,
  isOutcome,
  MEASURE_NAMES,
  MOST_OUTCOMES,
  measureName,
  type Rollout,
  SIDES,
  type Side,
  type Total,
  TURNS_LEFT_OUT,
} from "@/lib/domain/rollout";
import { type Estimate, estimate, isOffShare, type Stage, weightToShow } from "./statistics";

/** The chance that two identical sides are ever called different, on any measure. */
const ALPHA = 0.05;
/** On each side, before any interval is given. */
const FEWEST = 20;
/** A difference under this part of the older side's rate, or under a point, is not waited for. */
const WORTH_KNOWING = { part: 0.1, least: 0.01 };

const sideSchema = z.object({
  value: z
    .number()
    .nullable()
    .describe("The share of its conversations, from 0 to 1. For `latency`, their mean in ms."),
  conversations: z.int().nullable().describe("How many had it. Null for `latency`."),
});

const measuredSchema = z.object({
  measure: z.string(),
  older: sideSchema,
  newer: sideSchema,
  difference: z
    .object({ estimate: z.number(), low: z.number(), high: z.number() })
    .nullable()
    .describe("Newer less older. All intervals hold together at 95%, however often they are read."),
  finding: z
    .enum(["better", "worse", "higher", "lower", "unclear"])
    .describe(
      "`higher` and `lower` are for a measure that is neither good nor bad in itself, and is not guarded.",
    ),
});
export type Measured = z.infer<typeof measuredSchema>;

export const resultsSchema = z.object({
  verdict: z.enum(["better", "worse", "too_early", "alike"]),
  sentence: z.string(),
  conversations: z.object({ older: z.int(), newer: z.int() }),
  conversations_needed: z
    .int()
    .nullable()
    .describe("About how many more, on both sides together, if it is too early."),
  measures: z.array(measuredSchema),
  is_randomized: z.boolean().describe("False when a whole audience is compared with everyone else."),
  is_off_share: z
    .boolean()
    .describe("The newer side has had more or fewer conversations than chance allows."),
  turns_left_out: z
    .int()
    .describe("With no id or user, outside the audience, or from a runtime that cannot split."),
});
export type Results = z.infer<typeof resultsSchema>;

type Counted = Pick<Rollout, "share" | "guard" | "simulated" | "steps">;
type Row = Measured & { estimate: Estimate | undefined };

/** What users and apps report. Only these can make the newer side better. */
function isFeedback(measure: string): boolean {
  return measure === "helpful" || measure === "unhelpful" || isOutcome(measure);
}

/** 1 if more is better, and 0 if that depends on what the change is for. */
function directionOf(measure: string, { guard }: Counted): number {
  if (measure === "helpful" || isOutcome(measure)) return 1;
  return measure === "unhelpful" || measure === "degraded" || guard.measures.includes(measure) ? -1 : 0;
}

function sumOf(totals: readonly Total[], measure: string, side?: Side): number {
  const its = totals.filter((total) => total.measure === measure && total.side === (side ?? total.side));
  return its.reduce((sum, total) => sum + total.sum, 0);
}

function measuresIn({ guard }: Counted, totals: readonly Total[]): string[] {
  const sums = new Map<string, number>();
  for (const { measure, sum } of totals)
    if (isOutcome(measure)) sums.set(measure, (sums.get(measure) ?? 0) + sum);
  const commonest = [...sums]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_OUTCOMES)
    .map(([measure]) => measure);
  const outcomes = new Set([...commonest, ...guard.measures.filter(isOutcome)].sort());
  return [...outcomes, ...Object.keys(MEASURE_NAMES)];
}

function stagesOf(totals: readonly Total[], measure: string): (Stage & { share: number })[] {
  const shares = new Set(totals.filter((total) => total.measure === CONVERSATIONS).map(({ share }) => share));
  return [...shares].map((share) => {
    const find = (side: Side, name: string): Total | undefined =>
      totals.find((total) => total.share === share && total.side === side && total.measure === name);
    const sample = (side: Side): Stage[Side] => {
      const { sum = 0, squares = 0 } = find(side, measure) ?? {};
      return { size: find(side, CONVERSATIONS)?.sum ?? 0, sum, squares };
    };
    return { share, older: sample("older"), newer: sample("newer") };
  });
}

function rowOf(rollout: Counted, totals: readonly Total[], measure: string, alpha: number): Row {
  const isRate = measure !== "latency";
  const stages = stagesOf(totals, measure);
  const isEnough = SIDES.every((side) => sumOf(totals, CONVERSATIONS, side) >= FEWEST);
  const found = isEnough ? estimate(stages, isRate, alpha) : undefined;
  function sideOf(side: Side): Measured[Side] {
    const [sum, size] = [sumOf(totals, measure, side), sumOf(totals, CONVERSATIONS, side)];
    return { value: found?.[side] ?? (size > 0 ? sum / size : null), conversations: isRate ? sum : null };
  }
  const row = { measure, older: sideOf("older"), newer: sideOf("newer"), estimate: found };
  if (!found) return { ...row, difference: null, finding: "unclear" };
  const gap = found.newer - found.older;
  const difference = { estimate: gap, low: gap - found.margin, high: gap + found.margin };
  if (Math.abs(gap) <= found.margin) return { ...row, difference, finding: "unclear" };
  const direction = directionOf(measure, rollout);
  if (direction === 0) return { ...row, difference, finding: gap > 0 ? "higher" : "lower" };
  return { ...row, difference, finding: gap * direction > 0 ? "better" : "worse" };
}

function lowerName(measure: string): string {
  return measureName(measure)
    .replace(/^Outcome/, "the outcome")
    .toLowerCase();
}

/** As in "unhelpful ratings (21% against 8%)". */
export function describeRows(rows: readonly Measured[]): string {
  const described = rows.map(({ measure, older, newer }) => {
    const [is, was] = [newer, older].map(({ value }) => formatMeasure(measure, value ?? 0));
    return `${lowerName(measure)} (${is} against ${was})`;
  });
  return listed(described);
}

function rough(count: number): number {
  return Math.ceil(Number(count.toPrecision(2)));
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** As in "about 4,200 more conversations, or 3 days at this pace". Without `now`, it has no pace. */
function howMuchLonger(
  needed: number,
  had: number,
  { steps, simulated }: Counted,
  now: number | undefined,
): string {
  const count = `about ${needed.toLocaleString("en")} more conversations`;
  const [start] = steps;
  if (!start || simulated || now === undefined || had === 0) return count;
  const ms = ((now - Date.parse(start.at)) * needed) / had;
  const [unit, size] = UNITS.find(([, length]) => ms >= 2 * length) ?? UNITS[2];
  const time = new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" });
  return `${count}, or ${time.format(Math.max(1, rough(ms / size)))} at this pace`;
}

type Judged = Pick<Results, "verdict" | "sentence" | "conversations_needed">;

function clearVerdict(rows: readonly Row[]): Judged | undefined {
  const worse = rows.filter(({ finding }) => finding === "worse");
  const better = rows.filter(({ finding, measure }) => finding === "better" && isFeedback(measure));
  if (worse.length > 0) {
    const though = better.length > 0 ? `, though better on ${describeRows(better)}` : "";
    const sentence = `The newer release is worse on ${describeRows(worse)}${though}.`;
    return { verdict: "worse", sentence, conversations_needed: null };
  }
  if (better.length === 0) return undefined;
  const sentence = `The newer release is better on ${describeRows(better)}.`;
  return { verdict: "better", sentence, conversations_needed: null };
}

function openVerdict(
  rollout: Counted,
  rows: readonly Row[],
  { older, newer }: Results["conversations"],
  alpha: number,
  now: number | undefined,
): Judged {
  const early = (why: string, needed: number | null): Judged => ({
    verdict: "too_early",
    sentence: `Too early to tell: ${why}.`,
    conversations_needed: needed,
  });
  const had = older + newer;
  if (had === 0) return early("no conversation has been counted yet", null);
  const part = rollout.share < 100 ? rollout.share / 100 : (newer + 1) / (had + 2);
  if (rows.every((row) => !row.estimate)) {
    const needed = rough(Math.max(1, (FEWEST - newer) / part, (FEWEST - older) / (1 - part)));
    return early(`a first comparison takes ${howMuchLonger(needed, had, rollout, now)}`, needed);
  }
  const reported = rows.flatMap(({ measure, estimate: found }) =>
    found && isFeedback(measure) && found.older + found.newer > 0 ? { measure, found } : [],
  );
  if (reported.length === 0)
    return early("nothing is clearly worse, and the app has sent no rating or outcome", null);
  const waits = reported.flatMap(({ measure, found }) => {
    const worth = Math.max(WORTH_KNOWING.least, WORTH_KNOWING.part * found.older);
    const gap = Math.abs(found.newer - found.older);
    if (gap + found.margin < worth) return [];
    // Either the gap as it stands comes to show, or one worth knowing is ruled out.
    const weight = weightToShow(Math.max(gap, worth - gap), found, alpha) - found.weight;
    return { measure, needed: rough(Math.max(1, weight / (part * (1 - part)))) };
  });
  const [soonest] = waits.sort((a, b) => a.needed - b.needed);
  if (soonest) {
    const wait = howMuchLonger(soonest.needed, had, rollout, now);
    return early(`settling ${lowerName(soonest.measure)} should take ${wait}`, soonest.needed);
  }
  const sentence =
    "The two releases do alike: no rating or outcome differs by as much as a tenth, or one point.";
  return { verdict: "alike", sentence, conversations_needed: null };
}

/** `now` gives the pace, for a rollout that is still open. */
export function resultsOf(rollout: Counted, totals: readonly Total[], now?: number): Results {
  const measures = measuresIn(rollout, totals);
  const alpha = ALPHA / measures.length;
  const rows = measures.map((measure) => rowOf(rollout, totals, measure, alpha));
  const conversations = {
    older: sumOf(totals, CONVERSATIONS, "older"),
    newer: sumOf(totals, CONVERSATIONS, "newer"),
  };
  const splits = stagesOf(totals, CONVERSATIONS)
    .filter(({ share }) => share < 100)
    .map(({ share, older, newer }) => ({ share: share / 100, older: older.size, newer: newer.size }));
  return {
    ...(clearVerdict(rows) ?? openVerdict(rollout, rows, conversations, alpha, now)),
    conversations,
    measures: rows.map(({ estimate: _, ...measured }) => measured),
    is_randomized: rollout.steps[0]?.share !== 100,
    is_off_share: isOffShare(splits),
    turns_left_out: sumOf(totals, TURNS_LEFT_OUT),
  };
}
