import type { ReactElement } from "react";
import { LineList } from "./line-list";

interface TextLinesProps {
  label: string;
  lines: readonly string[];
  errorAt?: (position: number) => string | undefined;
  onChange: (lines: string[]) => void;
}

/** A list of lines that cannot be locked. */
export function TextLines({ label, lines, errorAt, onChange }: TextLinesProps): ReactElement {
  return (
    <LineList
      label={label}
      lines={lines.map((text) => ({ text, locked: false }))}
      errorAt={(position) => errorAt?.(position)}
      onChange={(edited) => onChange(edited.map(({ text }) => text))}
    />
  );
}
