import junit from "junit-report-builder";
import { blocks, type SuiteReport } from "@/lib/domain/scenario-result";
import { printable } from "../terminal";
import { caseProblems, caseTitle, describeUntested } from "./test-text";

/** One suite for each service. Whatever fails the run is a failure here, a skipped safety case included. */
export function junitReport({ results, untested }: SuiteReport): string {
  const builder = junit.newBuilder();
  for (const service of new Set([...results, ...untested].map((entry) => entry.service.name))) {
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
    for (const one of untested.filter((entry) => entry.service.name === service)) {
      add(`${one.behavior.name} has an independent case`).failure(
        printable(describeUntested(one)),
        "untested",
      );
    }
  }
  return builder.build();
}
