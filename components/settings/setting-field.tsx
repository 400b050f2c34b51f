import { Lock } from "lucide-react";
import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { SettingsForm } from "./use-settings-form";

export function LockedBy({ variable }: { variable: string }): ReactElement {
  return (
    <span className="inline-flex items-center gap-1">
      <Lock aria-hidden className="size-3 shrink-0" />
      Set by the environment ({variable})
    </span>
  );
}

interface SettingFieldProps {
  form: SettingsForm;
  name: "chat_base_url" | "chat_model" | "embedding_model" | "embedding_base_url";
  label: string;
  hint: string;
  placeholder?: string;
}

export function SettingField({ form, name, label, hint, placeholder }: SettingFieldProps): ReactElement {
  const variable = form.saved.set_by[name];
  return (
    <Field label={label} hint={variable ? <LockedBy variable={variable} /> : hint} error={form.errorAt(name)}>
      {(control) => (
        <Input
          {...control}
          spellCheck={false}
          autoComplete="off"
          placeholder={placeholder}
          disabled={variable !== undefined}
          value={form.values[name]}
          onChange={({ target }) => form.edit({ [name]: target.value })}
        />
      )}
    </Field>
  );
}
