import { CONVERSATIONS, guardSchema, SIDES, type Side, type Total } from "@/lib/domain/rollout";
import { resultsOf } from "@/lib/shipping/rollouts/results";

type Rates = Record<string, number>;
export type Period = Record<Side, Rates> & { share: number; conversations: number };

export const USUAL: Rates = {
  ...{ helpful: 0.3, unhelpful: 0.08, "outcome:resolved": 0.55, "outcome:purchased": 0.02 },
  ...{ changed: 0.2, overrides: 0.03, unsure: 0.05, escalations: 0.005, degraded: 0.001 },
};
export const START = "2025-03-01T00:00:00.000Z";

export function rolloutAt(share: number) {
  const start = { action: "started", at: START, by: "a", reason: "", share, older: 1, newer: 2 } as const;
  return { share, guard: guardSchema.parse({}), simulated: false, steps: [start] };
}

/** A Lehmer generator, with its first, small values thrown away. */
function seeded(seed: number) {
  let state = 1 + 7_919 * seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  Array.from({ length: 3 }, random);
  return random;
}

/** Gives the results after every `every` conversations. Latency has a long tail, the same on both sides. */
function* looks(seed: number, periods: Period[], every: number) {
  const random = seeded(seed);
  const totals: Total[] = [];
  for (const period of periods) {
    const { share } = period;
    const [older = [], newer = []] = SIDES.map((side) =>
      [CONVERSATIONS, "latency", ...Object.keys(period[side])].map((measure) => ({
        share,
        side,
        measure,
        sum: 0,
        squares: 0,
      })),
    );
    totals.push(...older, ...newer);
    for (let count = 1; count <= period.conversations; count++) {
      for (const total of 100 * random() < share ? newer : older) {
        const rate = period[total.side][total.measure] ?? 1;
        const value = total.measure === "latency" ? 10 / random() ** 0.4 : Number(random() < rate);
        total.sum += value;
        total.squares += value ** 2;
      }
      if (count % every === 0) yield { count, ...resultsOf(rolloutAt(share), totals) };
    }
  }
}

type Look = ReturnType<typeof looks> extends Generator<infer One> ? One : never;

/** For each run, its first look that `stops`, if any. */
export function firstOf(runs: number, periods: Period[], every: number, stops: (look: Look) => boolean) {
  return Array.from({ length: runs }, (_, seed) => {
    for (const look of looks(seed, periods, every)) if (stops(look)) return [look];
    return [];
  }).flat();
}

export function callsDifferent({ measures, is_off_share }: Look) {
  return is_off_share || measures.some(({ finding }) => finding !== "unclear");
}

export const alike = (share: number, conversations: number, rates = USUAL) => ({
  share,
  conversations,
  older: rates,
  newer: rates,
});
