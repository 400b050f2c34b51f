import { listed } from "@/lib/domain/display";
import type { Evidence, ReleaseException } from "@/lib/domain/release";
import { describeFailures, describeTally } from "@/lib/quality/scenarios/wording";
import type { Comparison } from "@/lib/shipping/releases/compare";

export const EXCEPTION_NAMES: Record<ReleaseException["kind"], string> = {
  withdrawal: "Withdrawal",
  rollback: "Rollback",
  rollout_side: "Side of a rollout",
  rollout_ended: "Rollout ended",
  known_gap: "Known gap",
  self_approval: "Self-approved",
  sample: "Sample",
};

export function describeException(
  exception: ReleaseException,
  nameAll: (names: string[]) => string = listed,
): string {
  const { by } = exception;
  switch (exception.kind) {
    case "withdrawal": {
      const { behavior, substitute_version } = exception;
      const instead =
        substitute_version === null ? "Nothing stands in." : `Its v${substitute_version} stands in.`;
      return `${by} withdrew ${behavior.name} v${behavior.version}. ${instead}`;
    }
    case "rollback":
      return [
        `${by} restored release ${exception.restored}.`,
        ...exception.accepted.map((risk) => `Accepted: ${risk}`),
      ].join("\n");
    case "rollout_side":
      return `After a withdrawal, it took the place of release ${exception.from} as the rollout's ${exception.side} side.`;
    case "rollout_ended":
      return `Everyone was returned to the content of release ${exception.restored}, by ${by}.`;
    case "known_gap":
      return `${by} accepted that the safety case “${exception.scenario.name}” does not pass.`;
    case "self_approval":
      return `${by} approved their own edits to ${nameAll(exception.items)}.`;
    case "sample":
      return "Published without review or tests.";
  }
}

/** One sentence a line. */
export function describeEvidence(evidence: Evidence | null): string[] {
  if (!evidence) return ["No tests were run for this release."];
  const { ok, services, summary, models } = evidence;
  const where = services.length > 0 ? listed(services.map(({ name }) => name)) : "the affected services";
  const cases = [summary.independent, summary.repeating].flatMap((tally) => Object.values(tally));
  if (ok && cases.every((count) => count === 0)) return [`There was no safety case to run on ${where}.`];
  return [
    `The safety suite ${ok ? "passed" : "did not pass"} on ${where}, under the local selector${models.selector ? ` and ${models.selector}` : ""}.`,
    `Cases in new words: ${describeTally(summary.independent)}.`,
    ...(Object.values(summary.repeating).some((count) => count > 0)
      ? [`Repeats of a trigger or counter-example: ${describeTally(summary.repeating)}.`]
      : []),
    ...describeFailures(summary).map((failure) => `${failure}.`),
  ];
}

export function describeMove({ kind, before, after }: Comparison["items"][number]): string {
  if (kind === "models") return "Changed";
  if (!after) return `Removed, was v${before.version}`;
  return before ? `v${before.version} → v${after.version}` : `Added, v${after.version}`;
}
