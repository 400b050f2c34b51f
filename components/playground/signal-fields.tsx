import type { ReactElement, ReactNode } from "react";
import { TextField } from "@/components/items/text-field";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { Service } from "@/lib/domain/service";
import { readVariables, type SignalForm } from "./signal-form";

interface SignalFieldsProps {
  service: Service | undefined;
  form: SignalForm;
  onChange: (form: SignalForm) => void;
  children: ReactNode;
}

/** What a caller would tell the engine beside the message. */
export function SignalFields({ service, form, onChange, children }: SignalFieldsProps): ReactElement {
  function choice(
    name: keyof SignalForm,
    label: string,
    blank: string,
    choices: readonly { name: string }[] = [],
  ): ReactElement {
    const options = choices.map((option) => ({ value: option.name, label: option.name }));
    return (
      <Field label={label}>
        {(control) => (
          <Select
            {...control}
            disabled={options.length === 0}
            value={form[name]}
            options={[{ value: "", label: options.length > 0 ? blank : "None defined" }, ...options]}
            onChange={(value) => onChange({ ...form, [name]: value })}
          />
        )}
      </Field>
    );
  }
  return (
    <section
      aria-label="Signals"
      className="flex min-h-20 flex-col gap-2 overflow-y-auto rounded-lg border bg-canvas p-2.5"
    >
      <div className="grid grid-cols-3 gap-2">
        {choice("state", "State", "Keep it", service?.graph.states)}
        {choice("intent", "Intent", "Infer it", service?.intents)}
        {choice("emotion", "Emotion", "Infer it", service?.emotion_tiers)}
      </div>
      <div className="grid grid-cols-2 gap-2">
        <TextField
          label="Inner thought"
          value={form.inner_thought}
          onChange={(inner_thought) => onChange({ ...form, inner_thought })}
        />
        <TextField
          label="Sub-task"
          value={form.sub_task}
          onChange={(sub_task) => onChange({ ...form, sub_task })}
        />
      </div>
      <TextField
        multiline
        label="Variables"
        hint="One a line, as in “cart_total: 120”. Variables and the sub-task stay set; the rest go with the next message."
        error={readVariables(form.variables).problem}
        value={form.variables}
        onChange={(variables) => onChange({ ...form, variables })}
      />
      {children}
    </section>
  );
}
