import type { ReactElement } from "react";
import { ChoiceField } from "@/components/ui/choice-field";
import { nameOptions } from "@/components/ui/options";
import { TextField } from "@/components/ui/text-field";
import type { Service } from "@/lib/domain/service";

type Name = "state" | "intent" | "emotion" | "inner_thought" | "sub_task";

interface CommonSignalsProps {
  service: Service | undefined;
  values: Partial<Record<Name, string>>;
  /** An empty value leaves the signal out. */
  onChange: (name: Name, value: string) => void;
}

/** The signals that the playground and a scenario's turn both have. */
export function CommonSignals({ service, values, onChange }: CommonSignalsProps): ReactElement {
  function choice(
    name: Name,
    label: string,
    none: string,
    known: readonly { name: string }[] = [],
  ): ReactElement {
    const options = nameOptions(
      known.map((option) => option.name),
      [values[name] ?? ""],
    );
    return (
      <ChoiceField
        label={label}
        none={options.length > 0 ? none : "None defined"}
        options={options}
        value={values[name] || null}
        onChange={(value) => onChange(name, value ?? "")}
      />
    );
  }
  const text = (name: Name, label: string): ReactElement => (
    <TextField label={label} value={values[name] ?? ""} onChange={(value) => onChange(name, value)} />
  );
  return (
    <>
      <div className="grid grid-cols-3 gap-2">
        {choice("state", "State", "Keep it", service?.graph.states)}
        {choice("intent", "Intent", "Infer it", service?.intents)}
        {choice("emotion", "Emotion", "Infer it", service?.emotion_tiers)}
      </div>
      <div className="grid grid-cols-2 gap-2">
        {text("inner_thought", "Inner thought")}
        {text("sub_task", "Sub-task")}
      </div>
    </>
  );
}
