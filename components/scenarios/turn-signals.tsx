import { type ReactElement, useState } from "react";
import { withValueAt } from "@/components/drafts/field-changes";
import { TextField } from "@/components/items/text-field";
import { formAfter, readVariables } from "@/components/playground/signal-form";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { nameOptions } from "@/components/ui/options";
import type { Signals } from "@/lib/domain/conversation";
import { ChoiceChips } from "./choice-chips";
import type { Choices } from "./choices";

interface TurnSignalsProps {
  choices: Choices;
  signals: Signals;
  onChange: (signals: Signals) => void;
}

/** What a caller would tell the engine on this turn alone. */
export function TurnSignals({
  choices: { service, behaviors, tools },
  signals,
  onChange,
}: TurnSignalsProps): ReactElement {
  const [typedVariables, setTypedVariables] = useState<string>();

  function set(name: keyof Signals, value: string | object | null): void {
    const isBlank = value === null || Object.keys(value).length === 0;
    onChange(withValueAt(signals, [name], isBlank ? undefined : value));
  }

  function choice(
    name: "state" | "intent" | "emotion",
    label: string,
    none: string,
    known: readonly { name: string }[] = [],
  ): ReactElement {
    const options = nameOptions(
      known.map((option) => option.name),
      [signals[name] ?? ""],
    );
    return (
      <ChoiceField
        label={label}
        none={none}
        options={options}
        value={signals[name] ?? null}
        onChange={(value) => set(name, value)}
      />
    );
  }

  function typeVariables(text: string): void {
    setTypedVariables(text);
    const { variables, problem } = readVariables(text);
    if (!problem) set("variables", variables);
  }

  const problem = readVariables(typedVariables ?? "").problem;
  return (
    <>
      <div className="grid grid-cols-3 gap-2">
        {choice("state", "State", "Unchanged", service?.graph.states)}
        {choice("intent", "Intent", "Infer it", service?.intents)}
        {choice("emotion", "Emotion", "Infer it", service?.emotion_tiers)}
      </div>
      <div className="grid grid-cols-2 gap-2">
        <TextField
          label="Inner thought"
          value={signals.inner_thought ?? ""}
          onChange={(text) => set("inner_thought", text)}
        />
        <TextField
          label="Sub-task"
          value={signals.sub_task ?? ""}
          onChange={(text) => set("sub_task", text)}
        />
      </div>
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
        label="Held overrides to end first"
        prompt="Add a behavior"
        options={behaviors}
        values={signals.end_overrides ?? []}
        onChange={(ids) => set("end_overrides", ids)}
      />
    </>
  );
}
