import type { ReactElement } from "react";
import { Field } from "./field";
import { type Option, Select } from "./select";

interface ChoiceFieldProps<Value extends string> {
  label: string;
  hint?: string;
  /** What the choice of nothing is called. */
  none: string;
  options: readonly Option<Value>[];
  value: Value | null;
  onChange: (value: Value | null) => void;
}

/** A choice that may be left open. */
export function ChoiceField<Value extends string>(props: ChoiceFieldProps<Value>): ReactElement {
  const { none, options, value, onChange, ...field } = props;
  return (
    <Field {...field}>
      {(control) => (
        <Select<Value | "">
          {...control}
          className={value ? undefined : "text-faint"}
          options={[{ value: "", label: none }, ...options]}
          value={value ?? ""}
          onChange={(chosen) => onChange(chosen === "" ? null : chosen)}
        />
      )}
    </Field>
  );
}
