import type { Side } from "@/lib/domain/rollout";

// Robbins' normal mixture: a random walk stays within `boundary` at all times at once, but for the chance `alpha`.
// Over means it gives an asymptotic confidence sequence, which no amount of looking wears out.

/** The intervals are at their tightest, against one that is looked at once, at some 10 times this much weight. */
const TUNING = 50;

function boundary(variance: number, alpha: number): number {
  const spread = variance + TUNING;
  return Math.sqrt(spread * Math.log(spread / (TUNING * alpha ** 2)));
}

/** One measure over one side's conversations. */
export interface Sample {
  size: number;
  sum: number;
  squares: number;
}

/** The two sides while the share stood still. */
export type Stage = Record<Side, Sample>;

export interface Estimate extends Record<Side, number> {
  /** The true difference is within this of `newer - older`. */
  margin: number;
  /** As many conversations as tell the same when the other side is known exactly. */
  weight: number;
  deviation: number;
}

/** A rate counts one more hit and one more miss, so that "none so far" is not taken for "never". */
function varianceOf({ size, sum, squares }: Sample, isRate: boolean): number {
  const rate = (sum + 1) / (size + 2);
  return isRate ? rate * (1 - rate) : Math.max(0, squares - sum ** 2 / size) / Math.max(1, size - 1);
}

/**
 * Compares within each stage, and averages over them. Pooled, a change in the users that came with a change in the
 * share would pass for an effect. Undefined until some stage has both sides.
 */
export function estimate(stages: readonly Stage[], isRate: boolean, alpha: number): Estimate | undefined {
  const sums = { weight: 0, older: 0, newer: 0, apart: 0, together: 0 };
  for (const { older, newer } of stages) {
    if (older.size === 0 || newer.size === 0) continue;
    const both = {
      size: older.size + newer.size,
      sum: older.sum + newer.sum,
      squares: older.squares + newer.squares,
    };
    const weight = (older.size * newer.size) / both.size;
    sums.weight += weight;
    sums.older += (weight * older.sum) / older.size;
    sums.newer += (weight * newer.sum) / newer.size;
    sums.apart +=
      weight ** 2 * (varianceOf(older, isRate) / older.size + varianceOf(newer, isRate) / newer.size);
    sums.together += weight * varianceOf(both, isRate);
  }
  const { weight } = sums;
  if (weight === 0) return undefined;
  // Something rare is far from normal on a small side. One variance covers a run of it there, and the other a lack.
  const deviation = Math.sqrt(Math.max(sums.apart, sums.together) / weight);
  const margin = (deviation * boundary(weight, alpha)) / weight;
  return { older: sums.older / weight, newer: sums.newer / weight, margin, weight, deviation };
}

/** The weight at which the margin would have come down to `difference`, which is above 0. */
export function weightToShow(difference: number, { weight, deviation }: Estimate, alpha: number): number {
  let needed = weight;
  while ((deviation * boundary(needed, alpha)) / needed > difference) needed *= 1.05;
  return needed;
}

const SPLIT_ALPHA = 0.001;

/** Whether the newer side has had more or fewer conversations than chance allows. Each `share` is from 0 to 1. */
export function isOffShare(stages: readonly (Record<Side, number> & { share: number })[]): boolean {
  let [excess, variance] = [0, 0];
  for (const { older, newer, share } of stages) {
    excess += newer - share * (older + newer);
    variance += share * (1 - share) * (older + newer);
  }
  return Math.abs(excess) > boundary(variance, SPLIT_ALPHA);
}
