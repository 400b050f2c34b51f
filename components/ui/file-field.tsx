import type { ReactElement } from "react";
import { Field } from "./field";

interface FileFieldProps {
  label: string;
  hint: string;
  /** Undefined when the choice is taken back. */
  onPick: (file: File | undefined) => void;
}

export function FileField({ onPick, ...field }: FileFieldProps): ReactElement {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="file"
          className="text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-surface file:px-3 file:font-medium file:text-ink"
          onChange={({ target }) => onPick(target.files?.[0])}
        />
      )}
    </Field>
  );
}
