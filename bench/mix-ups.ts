// Usage: npm run bench -- mix-ups FOLDER...
// Of the 20 pairs that each list puts first, how many does the selector really confuse on labelled messages that the
// list never saw? The ranking was chosen on calibrate.csv, so the figures on cases.csv alone are the fair ones.
import path from "node:path";
import { withModels } from "@/lib/cli/with-models";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { findOverlaps } from "@/lib/quality/overlap/find-overlaps";
import { LOWEST_THRESHOLD } from "@/lib/quality/overlap/overlap";
import type { Suite } from "@/lib/quality/test-sets/gather";
import { findMixUps } from "@/lib/quality/test-sets/mix-ups";
import { runTests } from "@/lib/quality/test-sets/run";
import { loadSet, testsOf } from "./selection/score-set";
import { printTable } from "./support/table";

const WORST = 20;

const pairKey = (...ids: (string | null | undefined)[]): string => JSON.stringify(ids.sort());

async function confusedIn(suite: Suite): Promise<Set<string>> {
  const { results } = await runTests(suite);
  return new Set(
    results.flatMap(({ test, taker }) => (test.expected && taker ? pairKey(test.expected, taker) : [])),
  );
}

async function mixUpsIn(suite: Suite): Promise<string[]> {
  return (await findMixUps(suite)).flatMap(({ taker, owner }) => (owner ? pairKey(taker.id, owner.id) : []));
}

function score(pairs: readonly string[], confused: ReadonlySet<string>): string {
  const worst = [...new Set(pairs)].slice(0, WORST);
  return `${worst.filter((pair) => confused.has(pair)).length} of ${worst.length}`;
}

await withModels(async ({ similarity }) => {
  const rows: string[][] = [];
  for (const folder of process.argv.slice(2)) {
    const { target, calibration, cases } = await loadSet(folder);
    const suiteOf = (labelled: readonly LabelledConversation[]): Suite => ({
      ...target,
      tests: testsOf(target, labelled),
      similarity: similarity.bulk,
    });
    const inCases = await confusedIn(suiteOf(cases));
    const inEither = await confusedIn(suiteOf([...calibration, ...cases]));
    const overlaps = (await findOverlaps(target, similarity, LOWEST_THRESHOLD)).map(({ a, b }) =>
      pairKey(a.id, b.id),
    );
    const [alone, tested] = [await mixUpsIn(suiteOf([])), await mixUpsIn(suiteOf(calibration))];
    rows.push([
      path.basename(folder),
      String(inCases.size),
      ...[overlaps, alone, tested].map((pairs) => score(pairs, inCases)),
      ...[overlaps, alone].map((pairs) => score(pairs, inEither)),
    ]);
  }
  printTable(
    [
      "Set",
      "Pairs confused in cases",
      "By overlap",
      "By mix-ups",
      "With calibrate as tests",
      "In either file: by overlap",
      "By mix-ups",
    ],
    rows,
  );
});
