import type { ReactElement } from "react";
import { Field } from "./field";
import { Input, Textarea } from "./input";

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  error?: string;
  hint?: string;
  placeholder?: string;
  multiline?: boolean;
  className?: string;
}

export function TextField(props: TextFieldProps): ReactElement {
  const { value, onChange, placeholder, multiline, className, ...field } = props;
  const Control = multiline ? Textarea : Input;
  return (
    <Field {...field}>
      {(control) => (
        <Control
          {...control}
          value={value}
          placeholder={placeholder}
          autoComplete="off"
          className={className}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
