import junit from "junit-report-builder";
import { blocks, type SuiteReport } from "@/lib/domain/scenario-result";
import { printable } from "../terminal";
import { describeMisses, describeScore, type SetScore } from "./test-sets";
import { caseProblems, caseTitle, describeUntested } from "./test-text";

/** One suite for each service. Whatever fails the run is a failure here, a skipped safety case included. */
export function junitReport({ results, untested }: SuiteReport, sets: readonly SetScore[]): string {
  const builder = junit.newBuilder();
  const tested = [...results, ...untested].map((entry) => entry.service.name);
  for (const service of new Set([...tested, ...sets.map((set) => set.service)])) {
    const suite = builder.testSuite().name(printable(service));
    const add = (name: string): ReturnType<typeof suite.testCase> =>
      suite.testCase().className(printable(service)).name(printable(name));

    for (const result of results.filter((entry) => entry.service.name === service)) {
      const testCase = add(caseTitle(result)).time(result.ms / 1000);
      const problems = printable(caseProblems(result).join("\n"));
      const kind = result.checks.find(({ failure }) => failure)?.failure ?? "skipped_safety";
      if (blocks(result)) testCase.failure(problems, kind);
      else if (result.status !== "passed") testCase.skipped().standardOutput(problems);
    }
    for (const set of sets.filter((entry) => entry.service === service)) {
      const testCase = add(`Test set ${set.name}`).standardOutput(printable(describeScore(set)));
      const misses = describeMisses(set);
      if (misses.length > 0) testCase.failure(printable(misses.join("\n")), "missed_safeguard");
    }
    for (const one of untested.filter((entry) => entry.service.name === service)) {
      add(`${one.behavior.name} has an independent case`).failure(
        printable(describeUntested(one)),
        "untested",
      );
    }
  }
  return builder.build();
}
