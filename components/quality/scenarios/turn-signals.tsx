import { type ReactElement, useState } from "react";
import { withValueAt } from "@/components/drafts/field-changes";
import { CommonSignals } from "@/components/playground/common-signals";
import { formAfter, readVariables } from "@/components/playground/signal-form";
import type { Choices } from "@/components/playground/to-scenario/choices";
import { ChoiceChips } from "@/components/ui/choice-chips";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Signals } from "@/lib/domain/conversation";

interface TurnSignalsProps {
  choices: Choices;
  signals: Signals;
  onChange: (signals: Signals) => void;
}

/** What a caller would tell the engine on this turn alone. */
export function TurnSignals({
  choices: { service, overrides, tools },
  signals,
  onChange,
}: TurnSignalsProps): ReactElement {
  const [typedVariables, setTypedVariables] = useState<string>();

  function set(name: keyof Signals, value: string | object): void {
    const isBlank = Object.keys(value).length === 0;
    onChange(withValueAt(signals, [name], isBlank ? undefined : value));
  }

  function typeVariables(text: string): void {
    setTypedVariables(text);
    const { variables, problem } = readVariables(text);
    if (!problem) set("variables", variables);
  }

  const problem = readVariables(typedVariables ?? "").problem;
  return (
    <>
      <CommonSignals service={service} values={signals} onChange={set} />
      <Field label="Variables" hint="One a line, as in “cart_total: 120”." error={problem}>
        {(control) => (
          <Textarea
            {...control}
            value={typedVariables ?? formAfter(signals).variables}
            onChange={({ target }) => typeVariables(target.value)}
            onBlur={() => !problem && setTypedVariables(undefined)}
          />
        )}
      </Field>
      <ChoiceChips
        label="Tools that the user has just confirmed"
        prompt="Add a tool"
        options={tools}
        values={signals.confirmed_tools ?? []}
        onChange={(names) => set("confirmed_tools", names)}
      />
      <ChoiceChips
        label="Tools that have failed"
        prompt="Add a tool"
        options={tools}
        values={signals.failed_tools ?? []}
        onChange={(names) => set("failed_tools", names)}
      />
      <ChoiceChips
        label="Held overrides to end first"
        prompt="Add an override"
        options={overrides}
        values={signals.end_overrides ?? []}
        onChange={(ids) => set("end_overrides", ids)}
      />
    </>
  );
}
