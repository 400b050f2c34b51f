import type { FileOptions } from "../import-options";
import { headerKey } from "../syntax/table";
import { COLUMN_FIELDS, COLUMNS, type ColumnField } from "./columns";

/** The field of each column, or null for one that is left out. */
export type Mapping = (ColumnField | null)[];

const GUESSES = new Map(
  COLUMN_FIELDS.flatMap((field) =>
    [COLUMNS[field].label, ...COLUMNS[field].aliases].map(
      (name, rank) => [headerKey(name), { field, rank }] as const,
    ),
  ),
);

/** "Trigger 2" is one more column of triggers. */
function guess(header: string): { field: ColumnField; rank: number } | undefined {
  const key = headerKey(header);
  const numbered = GUESSES.get(key.replace(/\d{1,3}$/, ""));
  return GUESSES.get(key) ?? (numbered && COLUMNS[numbered.field].shape !== "value" ? numbered : undefined);
}

export function isSameHeader(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

export function isTriggerField(field: ColumnField | null): boolean {
  return field !== null && COLUMNS[field].path[0] === "conversation_triggers";
}

export function mapColumns(headers: readonly string[], chosen: FileOptions["columns"] = {}): Mapping {
  const choices = Object.entries(chosen);
  const found = headers.map((header) => {
    const [, field] = choices.find(([name]) => isSameHeader(name, header)) ?? [];
    if (field === undefined) return guess(header);
    return field === null ? undefined : { field, rank: -1 };
  });
  const hasTriggers = found.some((each) => each?.field === "trigger" || each?.field === "triggers");
  return found.map((own, index) => {
    if (!own) return null;
    // Examples with no triggers beside them are the triggers.
    if (own.field === "examples" && own.rank >= 0 && !hasTriggers) return "triggers";
    const isBeaten = found.some(
      (rival, position) => rival?.field === own.field && (rival.rank - own.rank || position - index) < 0,
    );
    return isBeaten && COLUMNS[own.field].shape === "value" ? null : own.field;
  });
}

/** A row with a single cell is a title. */
export function behaviorHeaderScore(cells: readonly string[], chosen?: FileOptions["columns"]): number {
  if (cells.filter((cell) => cell.trim()).length < 2) return 0;
  return mapColumns(cells, chosen).filter(Boolean).length;
}

/** Whether the columns say when a behavior applies or what it does. */
export function describesBehaviors(mapping: Mapping): boolean {
  return mapping.some(
    (field) => isTriggerField(field) || ["instruction", "keywords", "fixed_reply"].includes(field ?? ""),
  );
}
