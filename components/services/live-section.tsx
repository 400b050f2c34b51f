import type { ReactElement } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { NumberField } from "@/components/ui/number-field";
import { Section } from "@/components/ui/page";
import { LIMITS } from "@/lib/domain/limits";
import type { SectionProps } from "./section-props";

const SWITCHES = [
  {
    field: "shadow",
    label: "Shadow mode",
    hint: "Records what would have fired, and changes nothing. No safeguard protects users, and no escalation is sent.",
  },
  {
    field: "keep_system_message",
    label: "Keep the app's own system message",
    hint: "It goes ahead of this service's prompt, where no override can displace it. Otherwise it is dropped.",
  },
  {
    field: "keep_text",
    label: "Keep message text",
    hint: "What users and the agent say then goes into records, hand-offs, logs and monitoring. Otherwise only decisions do.",
  },
] as const;

export function LiveSection({ draft }: SectionProps): ReactElement {
  const { live } = draft.content;
  return (
    <Section title="Live traffic" description="How real conversations are handled, once this is published.">
      {SWITCHES.map(({ field, label, hint }) => (
        <Checkbox
          key={field}
          checked={live[field]}
          onChange={(on) => draft.update({ live: { ...live, [field]: on } })}
        >
          {label}
          <span className="block text-faint text-xs">{hint}</span>
        </Checkbox>
      ))}
      <Checkbox
        checked={live.reply_early ?? false}
        onChange={(on) => draft.update({ live: { ...live, reply_early: on || undefined } })}
      >
        Start the reply while the chat model judges
        <span className="block text-faint text-xs">
          The first word comes sooner. The reply is held back, and written again if the chat model decides
          otherwise, which costs a second call. Insights shows both.
        </span>
      </Checkbox>
      <div className="grid grid-cols-2 gap-3">
        <Field
          label="Reply model"
          hint="At the chat model's address. It also replies in the playground and in tests."
        >
          {(control) => (
            <Input
              {...control}
              placeholder="The studio’s chat model"
              maxLength={LIMITS.name}
              value={live.reply_model}
              onChange={({ target }) => draft.update({ live: { ...live, reply_model: target.value } })}
            />
          )}
        </Field>
        <NumberField
          label="Reply temperature"
          hint="From 0, the most predictable, to 2. It takes the place of the app's."
          placeholder="The app's, or the model's own"
          min={0}
          max={2}
          step={0.1}
          value={live.reply_temperature ?? null}
          onChange={(value) => draft.update({ live: { ...live, reply_temperature: value ?? undefined } })}
        />
      </div>
    </Section>
  );
}
