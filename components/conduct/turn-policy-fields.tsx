import type { ReactElement } from "react";
import { ChoiceField } from "@/components/ui/choice-field";
import { NumberField } from "@/components/ui/number-field";
import { optionsOf } from "@/components/ui/options";
import type { TurnPolicy } from "@/lib/domain/turn-policy";
import { ESCALATION_POLICY_NAMES, TURN_POLICY_LABELS } from "./wording";

interface TurnPolicyFieldsProps {
  policy: TurnPolicy;
  /** What a blank field means here. */
  blank: string;
  onChange: (policy: TurnPolicy) => void;
}

export function TurnPolicyFields({ policy, blank, onChange }: TurnPolicyFieldsProps): ReactElement {
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">
      <NumberField
        label={TURN_POLICY_LABELS.max_reply_words}
        placeholder={blank}
        min={1}
        max={10_000}
        value={policy.max_reply_words}
        onChange={(max_reply_words) => onChange({ ...policy, max_reply_words })}
      />
      <NumberField
        label={TURN_POLICY_LABELS.end_of_turn_wait_ms}
        hint="For voice agents."
        placeholder={blank}
        min={0}
        max={60_000}
        value={policy.end_of_turn_wait_ms}
        onChange={(end_of_turn_wait_ms) => onChange({ ...policy, end_of_turn_wait_ms })}
      />
      <ChoiceField
        label={TURN_POLICY_LABELS.escalation}
        none={blank}
        options={optionsOf(ESCALATION_POLICY_NAMES)}
        value={policy.escalation}
        onChange={(escalation) => onChange({ ...policy, escalation })}
      />
    </div>
  );
}
