import { type ReactElement, useState } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { useLabelOptions } from "./tests-data";

/** No id or name starts with a space. */
const [UNDECIDED, NEW] = [" undecided", " new"];

interface ExpectedFieldProps {
  serviceId: string;
  value: string | null;
  onChange: (value: string | null) => void;
}

export function ExpectedField({ serviceId, value, onChange }: ExpectedFieldProps): ReactElement {
  const known = useLabelOptions(serviceId);
  const [name, setName] = useState(
    value === null || known.some((one) => one.value === value) ? undefined : value,
  );
  const options = [
    { value: UNDECIDED, label: "Not decided" },
    ...known,
    { value: NEW, label: "A new behavior…" },
  ];

  function choose(chosen: string): void {
    setName(chosen === NEW ? "" : undefined);
    onChange(chosen === NEW || chosen === UNDECIDED ? null : chosen);
  }

  function rename(typed: string): void {
    setName(typed);
    onChange(typed.trim() || null);
  }

  return (
    <div className="grid auto-cols-fr grid-flow-col gap-3">
      <Field label="Should apply">
        {(control) => (
          <Select
            {...control}
            value={name === undefined ? (value ?? UNDECIDED) : NEW}
            options={options}
            onChange={choose}
          />
        )}
      </Field>
      {name !== undefined && <TextField label="Name of the new behavior" value={name} onChange={rename} />}
    </div>
  );
}
