import { type ComponentProps, type ReactElement, useState } from "react";
import { Input } from "./input";

interface NumberInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: number | null;
  /** Null when the box is blank. */
  onChange: (value: number | null) => void;
}

/** Shows what was typed until focus leaves, so that a blank or a half-typed "0." is not rewritten. */
export function NumberInput({ value, onChange, ...rest }: NumberInputProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      type="number"
      {...rest}
      value={typed ?? value ?? ""}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value === "" ? null : target.valueAsNumber);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
