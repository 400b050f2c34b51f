import { mean, sum } from "simple-statistics";

export interface RankedPair {
  score: number;
  mixUps: number;
  /** One of the two was given a trigger that belongs to the other. */
  planted: boolean;
}

export function mixUpsIn(pairs: readonly RankedPair[]): number {
  return sum(pairs.map(({ mixUps }) => mixUps));
}

/** The chance that a pair that was mixed up ranks above one that never was. Takes the pairs worst first. */
export function areaUnderCurve(ranked: readonly RankedPair[]): number {
  let [mixedAbove, rightOrders] = [0, 0];
  for (const { mixUps } of ranked) {
    if (mixUps > 0) mixedAbove += 1;
    else rightOrders += mixedAbove;
  }
  return rightOrders / (mixedAbove * (ranked.length - mixedAbove));
}

/** The share of mixed-up pairs in the list, averaged over the lists that end at each of them. */
export function averagePrecision(ranked: readonly RankedPair[]): number {
  const places = ranked.flatMap(({ mixUps }, place) => (mixUps > 0 ? place + 1 : []));
  return places.length === 0 ? Number.NaN : mean(places.map((place, found) => (found + 1) / place));
}
