import type { CaseResult, FailureKind, Summary, Tally } from "@/lib/domain/scenario-result";

export const FAILURE_NAMES: Record<FailureKind, { one: string; many: string }> = {
  miss: { one: "Miss", many: "Misses" },
  false_alarm: { one: "False alarm", many: "False alarms" },
  mismatch: { one: "Wrong prompt, tools or reply", many: "Wrong prompt, tools or reply" },
  error: { one: "Error", many: "Errors" },
  flaky: { one: "Flaky", many: "Flaky" },
};
const FAILURE_KINDS = Object.keys(FAILURE_NAMES) as FailureKind[];

export function describeSource({ source }: CaseResult): string {
  if (source.kind === "scenario") return "Scenario";
  return `${source.kind === "example" ? "Example" : "Counter-example"} of ${source.name}`;
}

/** As in "12 passed, 1 failed". */
export function describeTally({ passed, failed, skipped, known_gaps }: Tally): string {
  const parts = [
    `${passed} passed`,
    failed && `${failed} failed`,
    skipped && `${skipped} skipped`,
    known_gaps && `${known_gaps} known ${known_gaps === 1 ? "gap" : "gaps"}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** As in "Misses: 2". Kinds that did not occur are left out. */
export function describeFailures({ failures, skipped_safety }: Summary): string[] {
  const kinds = FAILURE_KINDS.filter((kind) => failures[kind] > 0);
  return [
    ...kinds.map((kind) => `${FAILURE_NAMES[kind].many}: ${failures[kind]}`),
    ...(skipped_safety > 0 ? [`Skipped safety cases: ${skipped_safety}`] : []),
  ];
}
