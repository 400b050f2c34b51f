import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";

interface TextFieldProps {
  label: string;
  hint?: string;
  error?: string;
  multiline?: boolean;
  value: string;
  onChange: (value: string) => void;
}

export function TextField({ multiline, value, onChange, ...field }: TextFieldProps): ReactElement {
  const Control = multiline ? Textarea : Input;
  return (
    <Field {...field}>
      {(control) => <Control {...control} value={value} onChange={({ target }) => onChange(target.value)} />}
    </Field>
  );
}
