import type { ReactElement } from "react";
import { Field } from "./field";
import { NumberInput } from "./number-input";

interface NumberFieldProps {
  label: string;
  hint?: string;
  placeholder: string;
  min: number;
  max: number;
  /** Without one, the field takes whole numbers. */
  step?: number;
  value: number | null;
  onChange: (value: number | null) => void;
}

/** Says at once when a value is out of range. */
export function NumberField({ label, hint, ...input }: NumberFieldProps): ReactElement {
  const { value, min, max, step } = input;
  const fits =
    value === null || (value >= min && value <= max && (step !== undefined || Number.isInteger(value)));
  const range = `Enter a ${step ? "number" : "whole number"} from ${min} to ${max.toLocaleString("en")}.`;
  return (
    <Field label={label} hint={hint} error={fits ? undefined : range}>
      {(control) => <NumberInput {...control} {...input} />}
    </Field>
  );
}
