import { describeProblem } from "./file-problem";
import type { ImportNote } from "./import-result";

const NAMES_SHOWN = 3;

/** As in "a, b, c and 4 more". */
export function someNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).join(", ");
  return names.length > NAMES_SHOWN ? `${shown} and ${names.length - NAMES_SHOWN} more` : shown;
}

export function describeNote({ items, ...note }: ImportNote): string {
  return describeProblem(note) + (items.length > 0 ? ` (${someNames(items)})` : "");
}
