// Usage: npm run bench -- rollouts [RUNS]
// Seeded simulations of a rollout's results under constant looking.
import { percent } from "@/lib/domain/display";
import { alike, callsDifferent, firstOf, type Period, USUAL } from "@/testing/simulated-rollouts";

const runs = Number(process.argv[2] ?? 500);

const IDENTICAL: [string, Period[], number][] = [
  ["1%, 20,000 conversations", [alike(1, 20_000)], 100],
  ["10%, 20,000 conversations", [alike(10, 20_000)], 100],
  ["50%, 20,000 conversations", [alike(50, 20_000)], 100],
  ["50%, 300 conversations", [alike(50, 300)], 1],
  [
    "10% then 50%, as helpful ratings double",
    [alike(10, 10_000), alike(50, 10_000, { ...USUAL, helpful: 0.6 })],
    100,
  ],
];
for (const [name, periods, every] of IDENTICAL) {
  const wrong = firstOf(runs, periods, every, callsDifferent).length;
  console.log(
    `Identical sides at ${name}, read every ${every}: called different in ${percent(wrong / runs)}`,
  );
}

const DIFFERENT = [
  [50, "outcome:resolved", 0.6, "better"],
  [10, "outcome:resolved", 0.6, "better"],
  [10, "unhelpful", 0.16, "worse"],
  [10, "degraded", 0.1, "worse"],
] as const;
for (const [share, measure, rate, right] of DIFFERENT) {
  const periods = [{ ...alike(share, 60_000), newer: { ...USUAL, [measure]: rate } }];
  const found = firstOf(runs, periods, 100, ({ verdict }) => verdict !== "too_early").filter(
    ({ verdict }) => verdict === right,
  );
  const median = found.map(({ count }) => count).sort((a, b) => a - b)[Math.floor(found.length / 2)];
  console.log(
    `${measure} from ${USUAL[measure]} to ${rate} at ${share}%: ${right} in ${percent(found.length / runs)}, after a median of ${median}`,
  );
}
