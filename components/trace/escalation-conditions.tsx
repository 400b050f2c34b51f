import { CircleHelp, UserRound, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ConditionVerdict } from "@/lib/domain/trace";
import { Facts } from "./facts";
import { Fold } from "./stage";
import { describeReason } from "./wording/reasons";

function why({ reason, confidence }: ConditionVerdict): string {
  if (!reason) return "It has no examples and no chat model judged it, so it cannot call anyone.";
  return describeReason({ reason, confidence }, "examples");
}

/** Why each “Escalate when” that was in play did or did not call a person. */
export function EscalationConditions({
  conditions = [],
}: {
  conditions?: readonly ConditionVerdict[];
}): ReactNode {
  // The service's is in play on every turn, and is worth a line only when the message came near it.
  const shown = conditions.filter(({ behavior, met, reason, confidence }) =>
    Boolean(
      behavior ||
        met ||
        reason?.code === "hedged" ||
        (confidence && confidence.value > confidence.needed / 2),
    ),
  );
  if (shown.length === 0) return null;
  const facts = shown.map((verdict) => ({
    icon: verdict.met ? UserRound : verdict.reason ? X : CircleHelp,
    title: `${verdict.met ? "Met" : "Not met"}, for ${verdict.behavior?.name ?? "the service"}`,
    text: `“${verdict.condition}” ${why(verdict)}${verdict.met && !verdict.calls ? " A person has been called for it already." : ""}`,
  }));
  const label = shown.some(({ met }) => met)
    ? "An escalation condition is met"
    : "No escalation condition is met";
  return (
    <Fold className="-mt-1" label={label}>
      <div className="pl-4.5">
        <Facts label="Escalation conditions" facts={facts} />
      </div>
    </Fold>
  );
}
