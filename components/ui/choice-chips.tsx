import type { ReactElement } from "react";
import { Field } from "./field";
import { type Option, Select } from "./select";

interface ChoiceChipsProps {
  label: string;
  /** Such as "Add a behavior". */
  prompt: string;
  options: readonly Option<string>[];
  values: readonly string[];
  onChange: (values: string[]) => void;
}

/** A few choices out of a long list. One that is no longer on offer stays, marked. */
export function ChoiceChips({ label, prompt, options, values, onChange }: ChoiceChipsProps): ReactElement {
  const left = options.filter(({ value }) => !values.includes(value));
  return (
    <Field label={label}>
      {(control) => (
        <div className="flex flex-wrap items-center gap-1.5">
          {values.map((value) => {
            const name = options.find((option) => option.value === value)?.label ?? `${value} (not found)`;
            return (
              <button
                key={value}
                type="button"
                aria-label={`Remove ${name}`}
                className="flex h-8 max-w-full items-center gap-1.5 rounded-md border bg-sunken px-2 hover:border-line-strong"
                onClick={() => {
                  onChange(values.filter((other) => other !== value));
                  document.getElementById(control.id)?.focus();
                }}
              >
                <span className="truncate">{name}</span>
                <span className="shrink-0 text-faint text-xs">Remove</span>
              </button>
            );
          })}
          <Select
            {...control}
            className="w-40 text-faint"
            value=""
            options={[{ value: "", label: prompt }, ...left]}
            onChange={(value) => value !== "" && onChange([...values, value])}
          />
        </div>
      )}
    </Field>
  );
}
