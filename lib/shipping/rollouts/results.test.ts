import { expect, test } from "vitest";
import { CONVERSATIONS, guardSchema, SIDES, type Side, type Total } from "@/lib/domain/rollout";
import { resultsOf } from "./results";

type Rates = Record<string, number>;
type Period = Record<Side, Rates> & { share: number; conversations: number };

const USUAL: Rates = {
  ...{ helpful: 0.3, unhelpful: 0.08, "outcome:resolved": 0.55, "outcome:purchased": 0.02 },
  ...{ changed: 0.2, overrides: 0.03, unsure: 0.05, escalations: 0.005, degraded: 0.001 },
};
const START = "2025-03-01T00:00:00.000Z";

function rolloutAt(share: number) {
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
function firstOf(runs: number, periods: Period[], every: number, stops: (look: Look) => boolean) {
  return Array.from({ length: runs }, (_, seed) => {
    for (const look of looks(seed, periods, every)) if (stops(look)) return [look];
    return [];
  }).flat();
}

function callsDifferent({ measures, is_off_share }: Look) {
  return is_off_share || measures.some(({ finding }) => finding !== "unclear");
}

const alike = (share: number, conversations: number, rates = USUAL) => ({
  share,
  conversations,
  older: rates,
  newer: rates,
});

test.each([
  ["1%", [alike(1, 10_000)], 100],
  ["10%", [alike(10, 4_000)], 40],
  ["50%", [alike(50, 4_000)], 40],
  ["50%, after every conversation", [alike(50, 150)], 1],
  ["10%, then 50% as the users change", [alike(10, 2_000), alike(50, 2_000, { ...USUAL, helpful: 0.6 })], 40],
])("identical sides are called different in at most 5 runs of 100, at %s", (_, periods, every) => {
  expect(firstOf(100, periods, every, callsDifferent).length).toBeLessThanOrEqual(5);
});

test("a real gain is found, and about as soon as was foretold", () => {
  const periods = [{ ...alike(50, 12_000), newer: { ...USUAL, "outcome:resolved": 0.61 } }];
  const found = firstOf(50, periods, 100, ({ verdict }) => verdict !== "too_early");
  expect(found.filter(({ verdict }) => verdict === "better").length).toBeGreaterThanOrEqual(48);
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length / 2] ?? 0;
  const foretold = firstOf(50, periods, 1_000, () => true).map(
    (look) => look.count + (look.conversations_needed ?? 0),
  );
  const ratio = median(foretold) / median(found.map(({ count }) => count));
  expect(ratio).toBeGreaterThan(0.5);
  expect(ratio).toBeLessThan(2);
});

test("a real harm is found at 10%, and outweighs a gain", () => {
  const newer = { ...USUAL, unhelpful: 0.2, "outcome:resolved": 0.7 };
  const found = firstOf(50, [{ ...alike(10, 8_000), newer }], 8_000, () => true);
  expect(found.filter(({ verdict }) => verdict === "worse")).toHaveLength(50);
  expect(found[0]?.sentence).toMatch(
    /^The newer release is worse on unhelpful ratings \([\d.]+% against [\d.]+%\), though better on the outcome “resolved”/,
  );
});

function totalsOf(share: number, sums: Record<string, [number, number]>): Total[] {
  return Object.entries(sums).flatMap(([measure, both]) =>
    SIDES.map((side, at) => ({ share, side, measure, sum: both[at] ?? 0, squares: both[at] ?? 0 })),
  );
}

test("too early says how much longer, and sides that are long alike are called so", () => {
  const dayLater = Date.parse(START) + 86_400_000;
  const sentence = (sums: Record<string, [number, number]>) =>
    resultsOf(rolloutAt(10), totalsOf(10, sums), dayLater).sentence;
  expect(sentence({})).toBe("Too early to tell: no conversation has been counted yet.");
  expect(sentence({ conversations: [45, 5] })).toBe(
    "Too early to tell: a first comparison takes about 150 more conversations, or 3 days at this pace.",
  );
  expect(sentence({ conversations: [900, 100] })).toMatch(/the app has sent no rating or outcome/);
  expect(sentence({ conversations: [900, 100], helpful: [270, 38] })).toMatch(
    /^Too early to tell: settling helpful ratings should take about [\d,]+ more conversations, or \d days at this pace\.$/,
  );
  expect(sentence({ conversations: [90_000, 10_000], helpful: [27_000, 3_010] })).toMatch(
    /^The two releases do alike/,
  );
});

test("more escalations are neither good nor bad, unless the author guards them", () => {
  const totals = totalsOf(50, { conversations: [1_000, 1_000], escalations: [10, 100] });
  const guarded = { ...rolloutAt(50), guard: guardSchema.parse({ measures: ["escalations"] }) };
  const findings = [rolloutAt(50), guarded].map((rollout) => {
    const { verdict, measures } = resultsOf(rollout, totals);
    return [verdict, measures.find(({ measure }) => measure === "escalations")?.finding];
  });
  expect(findings).toEqual([
    ["too_early", "higher"],
    ["worse", "worse"],
  ]);
});

test("a split that is off its share is flagged", () => {
  const isOff = (older: number, newer: number) =>
    resultsOf(rolloutAt(10), totalsOf(10, { conversations: [older, newer] })).is_off_share;
  expect([isOff(9_000, 1_030), isOff(9_000, 800), isOff(400, 0), isOff(9, 3)]).toEqual([
    false,
    true,
    true,
    false,
  ]);
});
