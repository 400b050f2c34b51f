import { type Command, Option } from "commander";
import { runSafetySuite, runWholeSuite } from "@/lib/quality/scenarios/run-suite";
import { BEHAVIORS_FILE } from "../arguments";
import { chooseService } from "../choose-service";
import { loadBehaviors } from "../load-behaviors";
import { withProgressBar } from "../progress-bar";
import { note, print, printable } from "../terminal";
import { withModels } from "../with-models";
import { junitReport } from "./test-junit";
import { describeMisses, scoreSets } from "./test-sets";
import { readableProblems, readableSummary } from "./test-text";

interface TestOptions {
  service?: string;
  safety: boolean;
  json: boolean;
  junit: boolean;
}

async function test(file: string, options: TestOptions): Promise<void> {
  const workspace = await loadBehaviors(file);
  const input = { ...workspace, snapshot: workspace };
  // Even with no --service, since a file whose services are all archived would pass untested.
  const { id } = chooseService(workspace, options.service);
  const serviceIds = options.service === undefined ? undefined : [id];
  const run = options.safety ? runSafetySuite : runWholeSuite;

  await withModels(async (models) => {
    const suite = await withProgressBar("Running cases", (bar) =>
      run(input, serviceIds, {
        ...models.turnDependencies(),
        replyModel: models.chat,
        onProgress: ({ done, total }) => bar.update(done, total),
      }),
    );
    const test_sets = options.safety ? [] : await scoreSets(workspace, serviceIds, models.similarity.bulk);
    const misses = test_sets.flatMap(describeMisses);
    const report = { ...suite, ok: suite.ok && misses.length === 0, test_sets };
    if (!report.ok) process.exitCode = 1;
    if (options.json) await print(JSON.stringify(report));
    else if (options.junit) await print(junitReport(report, test_sets));
    else for (const problem of [...readableProblems(report), ...misses]) await print(printable(problem));
    note(readableSummary(report, test_sets));
  });
}

export function addTestCommand(program: Command): void {
  program
    .command("test")
    .description("run a file's scenarios, examples, counter-examples and test sets")
    .argument("<file>", BEHAVIORS_FILE)
    .option("--service <name>", "the service to test (default: each of them)")
    .option("--safety", "run only the safety suite", false)
    .option("--json", "write the results as one JSON object", false)
    .addOption(new Option("--junit", "write the results as JUnit XML").default(false).conflicts("json"))
    .action(test);
}
