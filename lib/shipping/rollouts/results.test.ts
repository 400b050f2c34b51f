import { expect, test } from "vitest";
import { guardSchema, SIDES, type Total } from "@/lib/domain/rollout";
import { alike, callsDifferent, firstOf, rolloutAt, START, USUAL } from "@/testing/simulated-rollouts";
import { resultsOf } from "./results";

test.each([
  ["1%", [alike(1, 10_000)], 200],
  ["10%", [alike(10, 4_000)], 100],
  ["50%", [alike(50, 4_000)], 100],
  ["50%, after every conversation", [alike(50, 100)], 1],
  [
    "10%, then 50% as the users change",
    [alike(10, 2_000), alike(50, 2_000, { ...USUAL, helpful: 0.6 })],
    100,
  ],
])("identical sides are called different in at most 5 runs of 100, at %s", (_, periods, every) => {
  expect(firstOf(100, periods, every, callsDifferent).length).toBeLessThanOrEqual(5);
});

test("a real gain is found, and about as soon as was foretold", () => {
  const periods = [{ ...alike(50, 12_000), newer: { ...USUAL, "outcome:resolved": 0.61 } }];
  const found = firstOf(50, periods, 100, ({ verdict }) => verdict !== "too_early");
  expect(found.filter(({ verdict }) => verdict === "better").length).toBeGreaterThanOrEqual(48);
  const median = (values: number[]) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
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
