// Usage: npm run bench -- improve FOLDER...
// Cuts each set to four triggers, gives Improve 100 rows of calibrate.csv, takes all that it proposes, and scores
// cases.csv, which it never saw. Then previews single fixes on 500 tests, against the clock and against a whole run.
import path from "node:path";
import { mean, median } from "simple-statistics";
import { withModels } from "@/lib/cli/with-models";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { withEdits } from "@/lib/quality/test-sets/edits";
import type { Suite } from "@/lib/quality/test-sets/gather";
import { improve } from "@/lib/quality/test-sets/improve";
import { asTriggers } from "@/lib/quality/test-sets/offers";
import { compare, rerun } from "@/lib/quality/test-sets/preview";
import { runTests } from "@/lib/quality/test-sets/run";
import { withFirstTriggers } from "./selection/first-draft";
import { loadSet, scoreCases, testsOf } from "./selection/score-set";
import { printTable } from "./support/table";

const ROWS_SEEN = 100;
const ROWS_PREVIEWED = 500;
const FIXES_PREVIEWED = 3;

/** The files are sorted by label, so rows are drawn in the order of their hashes. */
function withSample(suite: Suite, rows: readonly LabelledConversation[], count: number): Suite {
  const tests = testsOf(suite, rows).sort((a, b) => a.id.localeCompare(b.id));
  return { ...suite, tests: tests.slice(0, count) };
}

async function timePreviews(suite: Suite): Promise<string[]> {
  const run = await runTests(suite);
  const wrong = run.results.filter(({ right }) => !right);
  const times: number[] = [];
  let differing = 0;
  for (const edit of asTriggers(run.roster, wrong).slice(0, FIXES_PREVIEWED)) {
    const [start, edited] = [performance.now(), withEdits(suite, [edit])];
    const quick = await rerun(run, edited);
    times.push(performance.now() - start);
    differing += Object.values(compare(quick, (await runTests(edited)).results)).flat().length;
  }
  return [`${suite.tests.length}`, median(times).toFixed(0), Math.max(...times).toFixed(0), `${differing}`];
}

await withModels(async (models) => {
  const [gains, previews]: [{ name: string; figures: number[] }[], string[][]] = [[], []];
  for (const folder of process.argv.slice(2)) {
    const name = path.basename(folder);
    const { target, calibration, cases } = await loadSet(folder);
    const blank = { ...withFirstTriggers(target, 4), tests: [], similarity: models.similarity.bulk };
    const suite = withSample(blank, calibration, ROWS_SEEN);
    const proposals = await improve(suite);
    const improved = withEdits(
      suite,
      proposals.flatMap(({ edits }) => edits),
    );
    const dependencies = { ...models.turnDependencies(), selectorModel: undefined };
    const before = 100 * (await scoreCases(suite, cases, dependencies)).accuracy;
    const after = 100 * (await scoreCases(improved, cases, dependencies)).accuracy;
    console.error(`${name}: ${proposals.map(({ title }) => title).join("; ")}`);
    gains.push({
      name,
      figures: [before, after, after - before, proposals.reduce((sum, { gain }) => sum + gain, 0)],
    });

    previews.push([
      name,
      ...(await timePreviews(withSample(blank, [...calibration, ...cases], ROWS_PREVIEWED))),
    ]);
  }
  const means = [0, 1, 2, 3].map((column) => mean(gains.map(({ figures }) => figures[column] ?? 0)));
  printTable(
    ["Set", "Before", "After", "Gain", "Estimated gain"],
    [...gains, { name: "Mean", figures: means }].map(({ name, figures }) => [
      name,
      ...figures.map((one) => one.toFixed(1)),
    ]),
  );
  printTable(["Set", "Tests", "Median preview, ms", "Slowest, ms", "Rows unlike a whole run"], previews);
});
