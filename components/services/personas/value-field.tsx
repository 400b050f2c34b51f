import { type ReactElement, useState } from "react";
import { ChipList } from "@/components/ui/chip-list";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { TextField } from "@/components/ui/text-field";
import { useOnLeave } from "@/components/ui/use-on-leave";
import { parseJson } from "@/lib/domain/parse-json";

interface ValueFieldProps {
  label: string;
  hint?: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((entry) => typeof entry === "string");
}

/** Hands its value over on blur: half-typed JSON can be a text, which would swap this control for another. */
function JsonField({ label, value, onChange }: ValueFieldProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const parsed = typed === undefined ? value : parseJson(typed);

  function handOver(): void {
    if (typed === undefined || parsed === undefined) return;
    onChange(parsed);
    setTyped(undefined);
  }
  useOnLeave(handOver);

  return (
    <Field
      label={label}
      hint="Neither text nor a list of texts, so it is shown as JSON."
      error={
        parsed === undefined ? "This is not valid JSON. The earlier value stays until it is." : undefined
      }
    >
      {(control) => (
        <Textarea
          {...control}
          spellCheck={false}
          className="min-h-8 font-mono text-xs"
          value={typed ?? JSON.stringify(value, null, 2)}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={handOver}
        />
      )}
    </Field>
  );
}

/** The control follows the value's own type, so that no imported value is converted or lost. */
export function ValueField(props: ValueFieldProps): ReactElement {
  const { label, hint, value, onChange } = props;
  if (typeof value === "string")
    return <TextField {...props} value={value} multiline={value.includes("\n")} />;
  if (!isTextList(value)) return <JsonField {...props} />;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <ChipList
          {...control}
          label={label}
          values={value}
          placeholder="Type one and press Enter"
          onChange={onChange}
        />
      )}
    </Field>
  );
}
