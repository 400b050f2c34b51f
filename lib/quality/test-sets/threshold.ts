import { setImmediate as yieldToRequests } from "node:timers/promises";
import { replay } from "@/lib/engine";
import { judge, type Result, type Run } from "./run";

const CANDIDATES = Array.from({ length: 21 }, (_, step) => (24 + 3 * step) / 100);
const TESTS_PER_SLICE = 25;

/** How many tests are right now, and under each candidate for the service's threshold. */
export interface Curve {
  now: number;
  right: number[];
}

/** A test is replayed only where the threshold has passed one of its confidences, since nothing else can turn it. */
async function rightUnderEach({ roster, similarity }: Run, { test, turns }: Result): Promise<boolean[]> {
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
      last = { passing, right: judge(roster, test, replayed).right === true };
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

/** How many more tests are right under a candidate than now. */
export function gainUnder({ now, right }: Curve, threshold: number | undefined): number {
  return threshold === undefined ? 0 : (right[CANDIDATES.indexOf(threshold)] ?? now) - now;
}

/**
 * The threshold that gets most tests right. Each candidate is judged with its neighbours, so that one lucky row
 * does not decide. Undefined unless it beats the current one.
 */
export function bestThreshold(curves: readonly Curve[], current: number): number | undefined {
  const gains = CANDIDATES.map((value) => curves.reduce((sum, curve) => sum + gainUnder(curve, value), 0));
  const merit = (step: number): number =>
    [step - 1, step, step, step + 1].reduce((sum, near) => sum + (gains[near] ?? gains[step] ?? 0), 0);
  const [best] = CANDIDATES.map((value, step) => ({ value, step })).sort(
    (a, b) => merit(b.step) - merit(a.step) || Math.abs(a.value - current) - Math.abs(b.value - current),
  );
  return best && (gains[best.step] ?? 0) > 0 ? best.value : undefined;
}
