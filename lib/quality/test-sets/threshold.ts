import { setImmediate as yieldToRequests } from "node:timers/promises";
import { clamp } from "@/lib/domain/display";
import { replay } from "@/lib/engine";
import { judge, type Result, type Run } from "./run";

const CANDIDATES = Array.from({ length: 21 }, (_, step) => (24 + 3 * step) / 100);
/** Steps from a candidate, each as often as it counts. */
const NEIGHBOURS = [-2, -1, -1, 0, 0, 0, 1, 1, 2];
/** Thresholds within this many tests of the best are as good. Few tests show what a far one would cost. */
const AS_GOOD = 0.5;
const TESTS_PER_SLICE = 25;

/** How many tests are right now, and under each candidate for the service's threshold. */
export interface Curve {
  now: number;
  right: number[];
}

/** A test is replayed only where the threshold has passed one of its confidences, since nothing else can turn it. */
async function rightUnderEach(run: Run, { test, turns }: Result): Promise<boolean[]> {
  const { roster, similarity } = run;
  const values = turns.flatMap(({ confidences }) =>
    [...confidences.values()].flat().map(({ value }) => value),
  );
  const hasHits = turns.some(({ hits }) => hits.size > 0);
  let last = { passing: -1, right: false };
  const right: boolean[] = [];
  for (const threshold of CANDIDATES) {
    const passing = values.filter((value) => value >= threshold).length;
    if (hasHits || passing !== last.passing) {
      const thresholds = { ...roster.thresholds, threshold, protected_threshold: threshold };
      const replayed = await replay({ ...roster, thresholds }, turns, similarity);
      last = { passing, right: judge(run, test, replayed).right === true };
    }
    right.push(last.right);
  }
  return right;
}

export async function curveOf(run: Run): Promise<Curve> {
  let right = CANDIDATES.map(() => 0);
  for (const [place, result] of run.results.entries()) {
    if (place % TESTS_PER_SLICE === 0) await yieldToRequests();
    const own = await rightUnderEach(run, result);
    right = right.map((count, step) => count + Number(own[step]));
  }
  return { now: run.results.filter((result) => result.right).length, right };
}

/** How many tests are right under a candidate, or with none as things are. */
export function rightUnder({ now, right }: Curve, threshold: number | undefined): number {
  return threshold === undefined ? now : (right[CANDIDATES.indexOf(threshold)] ?? now);
}

function totalUnder(curves: readonly Curve[], threshold: number | undefined): number {
  return curves.reduce((sum, curve) => sum + rightUnder(curve, threshold), 0);
}

/** Each candidate is judged with its neighbours, so that one lucky row does not decide. */
function meritsOf(curves: readonly Curve[]): number[] {
  const totals = CANDIDATES.map((value) => totalUnder(curves, value));
  const totalAt = (step: number): number => totals[clamp(step, 0, totals.length - 1)] ?? 0;
  return totals.map(
    (_, step) => NEIGHBOURS.reduce((sum, offset) => sum + totalAt(step + offset), 0) / NEIGHBOURS.length,
  );
}

/** Whether more tests are right after a change, with the threshold at its best on both sides. */
export function isBetter(after: readonly Curve[], before: readonly Curve[]): boolean {
  return Math.max(...meritsOf(after)) > Math.max(...meritsOf(before));
}

/** Of the thresholds that get most tests right, the nearest. Undefined unless it beats the current one. */
export function bestThreshold(curves: readonly Curve[], current: number): number | undefined {
  const merits = meritsOf(curves);
  const most = Math.max(...merits);
  const [best] = CANDIDATES.filter((_, step) => (merits[step] ?? 0) >= most - AS_GOOD).sort(
    (a, b) => Math.abs(a - current) - Math.abs(b - current),
  );
  return totalUnder(curves, best) > totalUnder(curves, undefined) ? best : undefined;
}
