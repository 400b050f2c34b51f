import type { ReactElement, ReactNode } from "react";
import { ChoiceField } from "@/components/ui/choice-field";
import { TextField } from "@/components/ui/text-field";
import type { Service } from "@/lib/domain/service";
import { CommonSignals } from "./common-signals";
import { readVariables, type SignalForm } from "./signal-form";

interface SignalFieldsProps {
  service: Service | undefined;
  form: SignalForm;
  onChange: (form: SignalForm) => void;
  children: ReactNode;
}

/** What a caller would tell the engine beside the message. */
export function SignalFields({ service, form, onChange, children }: SignalFieldsProps): ReactElement {
  return (
    <section
      aria-label="Signals"
      className="flex min-h-20 flex-col gap-2 overflow-y-auto rounded-lg border bg-canvas p-2.5"
    >
      <CommonSignals
        service={service}
        values={form}
        onChange={(name, value) => onChange({ ...form, [name]: value })}
      />
      <TextField
        multiline
        label="Variables"
        hint="One a line, as in “cart_total: 120”. Variables and the sub-task stay set; the rest go with the next message."
        error={readVariables(form.variables).problem}
        value={form.variables}
        onChange={(variables) => onChange({ ...form, variables })}
      />
      {service && service.tools.length > 0 && (
        <ChoiceField
          label="A tool has failed"
          none="None"
          options={service.tools.map(({ name }) => ({ value: name, label: name }))}
          value={form.failed_tool || null}
          onChange={(tool) => onChange({ ...form, failed_tool: tool ?? "" })}
        />
      )}
      {children}
    </section>
  );
}
