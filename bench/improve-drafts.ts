// Usage: npm run bench -- improve-drafts [FOLDER...]
// Gives Improve every other message of a first draft, takes all that it proposes, and scores the rest. Then the
// halves change places, so each message is scored once, unseen. The default is each draft in bench/data.
import path from "node:path";
import { withModels } from "@/lib/cli/with-models";
import { loadConversationsFile } from "@/lib/formats/load-file";
import { withEdits } from "@/lib/quality/test-sets/edits";
import { improve } from "@/lib/quality/test-sets/improve";
import { type Result, runTests } from "@/lib/quality/test-sets/run";
import { firstDraftFolders, loadFirstDraft } from "./selection/first-draft";
import { testsOf } from "./selection/score-set";
import { printTable } from "./support/table";

const named = process.argv.slice(2);

await withModels(async (models) => {
  const rows: string[][] = [];
  for (const folder of named.length > 0 ? named : await firstDraftFolders()) {
    const target = await loadFirstDraft(folder);
    const all = testsOf(target, await loadConversationsFile(path.join(folder, "cases.csv")));
    const halfOf = (half: number) => ({
      ...target,
      similarity: models.similarity.bulk,
      tests: all.filter((_, place) => place % 2 === half),
    });
    const [before, after]: [Result[], Result[]] = [[], []];
    for (const half of [0, 1]) {
      const [proposals, unseen] = [await improve(halfOf(half)), halfOf(1 - half)];
      console.error(`${path.basename(folder)}: ${proposals.map(({ title }) => title).join("; ")}`);
      const edits = proposals.flatMap((proposal) => proposal.edits);
      before.push(...(await runTests(unseen)).results);
      after.push(...(await runTests(withEdits(unseen, edits))).results);
    }
    const changes = (["right", "missed_safeguard", "false_override"] as const).map((mark) =>
      [before, after].map((results) => results.filter((result) => result[mark]).length).join(" to "),
    );
    rows.push([path.basename(folder), String(all.length), ...changes]);
  }
  printTable(["Service", "Messages", "Right", "Missed safeguards", "False overrides"], rows);
});
