import type { ReactElement, ReactNode } from "react";
import { describeTrimming } from "@/components/trace/wording";
import { ESCALATION_POLICY_NAMES } from "@/components/trace/wording/conduct-choices";
import { ProgressBar } from "@/components/ui/progress-bar";
import { counted } from "@/lib/domain/display";
import type { Budget } from "@/lib/domain/trace";
import type { TurnPolicy } from "@/lib/domain/turn-policy";

export function TurnPolicyLine({ policy }: { policy: TurnPolicy }): ReactNode {
  const { max_reply_words, end_of_turn_wait_ms, escalation } = policy;
  const parts = [
    max_reply_words !== null && `at most ${counted(max_reply_words, "word")}`,
    end_of_turn_wait_ms !== null && `wait ${end_of_turn_wait_ms} ms for the user to finish`,
    escalation && `offer a person ${ESCALATION_POLICY_NAMES[escalation].toLowerCase()}`,
  ].filter(Boolean);
  if (parts.length === 0) return null;
  return (
    <p className="text-muted text-xs">
      <span className="font-medium">Turn policy:</span> {parts.join(", ")}
    </p>
  );
}

export function BudgetLine({ budget }: { budget: Budget }): ReactElement {
  const { tokens, limit, messages_sent } = budget;
  const trimming = describeTrimming(budget);
  return (
    <div className="text-muted text-xs">
      <div className="flex items-center justify-between gap-3">
        <p>
          <span className="font-medium">Length:</span> about {tokens.toLocaleString("en")} of{" "}
          {counted(limit, "token")}, with {counted(messages_sent, "message")}
        </p>
        <div className="w-20 shrink-0">
          <ProgressBar label="Token budget used" done={tokens} total={limit} />
        </div>
      </div>
      {trimming && <p className="wrap-anywhere mt-0.5 text-warning">{trimming}</p>}
    </div>
  );
}
