import {
  type CaseResult,
  type CheckResult,
  outcomeOf,
  type SuiteReport,
  type UntestedSafeguard,
} from "@/lib/domain/scenario-result";
import {
  describeFailures,
  describeSource,
  describeTally,
  FAILURE_NAMES,
} from "@/lib/quality/scenarios/wording";
import { printable } from "../terminal";
import { describeScore, type SetScore } from "./test-sets";

const LABELS = { passed: "GAP CLOSED", failed: "FAILED", skipped: "SKIPPED", known_gaps: "KNOWN GAP" };

export function caseTitle(result: CaseResult): string {
  return `${describeSource(result)}: ${JSON.stringify(result.name)} (${result.selector} selector)`;
}

/** Names the cause where the score alone does not show it. */
function causeOf(placement: CheckResult["standing"]): string {
  if (!placement) return "";
  if ("shut_out_by" in placement && placement.shut_out_by)
    return ` It was shut out by ${placement.shut_out_by}.`;
  let code: string;
  if ("excluded" in placement) code = placement.excluded;
  else if ("dropped" in placement) code = placement.dropped;
  else code = placement.outcome === "over_limit" ? placement.outcome : placement.reason.code;
  return code.endsWith("_threshold") ? "" : ` Cause: ${code.replaceAll("_", " ")}.`;
}

/** A line for each check that did not pass, and one for a known gap's reason. */
export function caseProblems({ checks, known_gap }: CaseResult): string[] {
  const lines = checks
    .filter(({ status }) => status !== "passed")
    .map(({ turn, failure, message, standing }) => {
      const kind = failure ? FAILURE_NAMES[failure].one : "Skipped";
      return `${kind}${turn === null ? "" : `, turn ${turn}`}: ${message}${causeOf(standing)}`;
    });
  return known_gap === null ? lines : [...lines, `Known gap: ${known_gap}`];
}

export function describeUntested({ behavior }: UntestedSafeguard): string {
  return `The safeguard ${behavior.name} has no independent case. Give it an example or a safety scenario that repeats no trigger.`;
}

/** Cases that simply passed are left out. */
export function readableProblems({ results, untested }: SuiteReport): string[] {
  const cases = results
    .filter(({ status, known_gap }) => status !== "passed" || known_gap !== null)
    .map((result) => {
      const heading = `${LABELS[outcomeOf(result)]}  ${result.service.name}  ${caseTitle(result)}`;
      return [heading, ...caseProblems(result)].join("\n    ");
    });
  return [...cases, ...untested.map((one) => `UNTESTED  ${one.service.name}  ${describeUntested(one)}`)];
}

export function readableSummary(
  { ok, summary, results, untested }: SuiteReport,
  sets: readonly SetScore[],
): string {
  if (ok && results.length + sets.length === 0)
    return "There is nothing to test: no scenario, example or counter-example.";
  return [
    `Independent cases: ${describeTally(summary.independent)}`,
    `Cases that repeat a trigger or counter-example: ${describeTally(summary.repeating)}`,
    ...describeFailures(summary),
    ...(untested.length > 0 ? [`Untested safeguards: ${untested.length}`] : []),
    ...sets.map((set) => printable(describeScore(set))),
    ok ? "The suite passed." : "The suite did not pass.",
  ].join("\n");
}
