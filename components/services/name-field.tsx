import { type ReactElement, useState } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { isSameName } from "@/lib/domain/fields";

interface NameFieldProps {
  label: string;
  /** Every name in the list, this one included. */
  names: readonly string[];
  position: number;
  hint?: string;
  error?: string;
  className?: string;
  autoFocus?: boolean;
  onChange: (name: string) => void;
}

/** Never hands over an empty name or one that is taken: references to the two entries would be mixed up. */
export function NameField(props: NameFieldProps): ReactElement {
  const { label, names, position, hint, error, onChange, ...input } = props;
  const name = names[position] ?? "";
  const [typing, setTyping] = useState<{ text: string; original: string }>();
  const [refusal, setRefusal] = useState<string>();

  function problemWith(text: string): string | undefined {
    if (text.trim() === "") return "It needs a name.";
    const taken = names.toSpliced(position, 1).some((other) => isSameName(other, text));
    return taken ? `“${text.trim()}” is taken.` : undefined;
  }

  function type(text: string): void {
    setTyping({ text, original: typing?.original ?? name });
    setRefusal(undefined);
    if (!problemWith(text)) onChange(text.trim());
  }

  function leave(): void {
    setTyping(undefined);
    const problem = typing && problemWith(typing.text);
    if (!problem) return;
    onChange(typing.original);
    setRefusal(typing.original ? `${problem} The name stays “${typing.original}”.` : problem);
  }

  const whileTyping = typing?.text.trim() ? problemWith(typing.text) : undefined;
  return (
    <Field label={label} hint={hint} error={whileTyping ?? refusal ?? error}>
      {(control) => (
        <Input
          {...control}
          {...input}
          autoComplete="off"
          spellCheck={false}
          value={typing?.text ?? name}
          onChange={({ target }) => type(target.value)}
          onFocus={({ target }) => input.autoFocus && target.select()}
          onBlur={leave}
        />
      )}
    </Field>
  );
}
