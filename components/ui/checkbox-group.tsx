import type { ReactElement } from "react";
import { Checkbox } from "./checkbox";
import type { Option } from "./select";

interface CheckboxGroupProps<Value extends string> {
  label: string;
  hideLabel?: boolean;
  hint?: string;
  options: readonly Option<Value>[];
  values: readonly Value[];
  onChange: (values: Value[]) => void;
}

/** The chosen values come back in the order of the options, so ticking one off and on changes nothing. */
export function CheckboxGroup<Value extends string>(props: CheckboxGroupProps<Value>): ReactElement {
  const { label, hideLabel, hint, options, values, onChange } = props;

  function set(changed: Value, checked: boolean): void {
    const all = options.map(({ value }) => value);
    onChange(all.filter((value) => (value === changed ? checked : values.includes(value))));
  }

  return (
    <fieldset className="wrap-anywhere flex min-w-0 flex-wrap gap-x-4 gap-y-1">
      <legend className={hideLabel ? "sr-only" : "mb-1 font-medium text-xs"}>{label}</legend>
      {options.map(({ value, label }) => (
        <Checkbox key={value} checked={values.includes(value)} onChange={(checked) => set(value, checked)}>
          {label}
        </Checkbox>
      ))}
      {hint && <p className="w-full text-faint text-xs">{hint}</p>}
    </fieldset>
  );
}
