import { groupBy } from "@/lib/domain/group-by";
import { LIMITS } from "@/lib/domain/limits";
import { FileError, type FileProblem, type Location } from "../file-problem";
import type { FileOptions } from "../import-options";
import type { Notes } from "../report";
import { type Document, fieldOf, pathAndParents } from "../syntax/document";
import { spoiledCell } from "../syntax/spoiled-cells";
import { locateRow, type Row, type Table } from "../syntax/table";
import { folded } from "../syntax/text";
import { validate } from "../syntax/validate";
import { behaviorEntrySchema } from "../workspace/behavior-entry";
import { cellEntries, cellValue, fromTextCell } from "./cells";
import { COLUMN_FIELDS, COLUMNS, type ColumnField } from "./columns";
import type { Mapping } from "./mapping";

export interface MappedTable {
  table: Table;
  mapping: Mapping;
  options: FileOptions;
}

interface Cell {
  field: ColumnField;
  header: string;
  text: string;
  at: Location;
  isDefault?: true;
}

/** The filled cells of each field, from the top down, or else its default. */
function cellsByField(
  { table, mapping, options }: MappedTable,
  rows: readonly Row[],
): Map<ColumnField, Cell[]> {
  const filled = rows.flatMap(({ number, cells }) =>
    mapping.flatMap((field, column): Cell[] => {
      const [header = "", text = ""] = [table.headers[column], cells[column]];
      return field && text
        ? [{ field, header, text: fromTextCell(text), at: locateRow(table, number, header) }]
        : [];
    }),
  );
  const byField = groupBy(filled, ({ field }) => field);
  const setsMode = byField.has("stop") || byField.has("overrides_instructions");
  for (const field of COLUMN_FIELDS) {
    const text = options.defaults?.[field]?.trim();
    const isMode = field === "stop" || field === "overrides_instructions";
    if (!text || byField.has(field) || (isMode && setsMode)) continue;
    const header = `the default for ${field}`;
    byField.set(field, [{ field, header, text, at: { file: table.file, field: header }, isDefault: true }]);
  }
  return byField;
}

/** What only a default fills, and a trigger that only stands in for real ones. */
function assumedIn(byField: ReadonlyMap<ColumnField, Cell[]>): string[] {
  const byPath = groupBy([...byField.values()].flat(), ({ field }) => COLUMNS[field].path.join("."));
  return [...byPath].flatMap(([path, cells]) =>
    cells.every(({ field, isDefault }) => isDefault || field === "when") ? path : [],
  );
}

function setAt(target: Record<string, unknown>, path: string, value: unknown): void {
  const [key = "", inner] = path.split(".");
  target[key] = inner === undefined ? value : Object.assign({}, target[key], { [inner]: value });
}

/** What the cell means to a behavior. Throws, naming the cell, if its field cannot hold it. */
function meaningOf({ field, text, at }: Cell): unknown {
  const { path } = COLUMNS[field];
  const value = { name: "any" };
  setAt(value, path.join("."), cellValue(field, text));
  return fieldOf(
    validate(behaviorEntrySchema, { value, locate: () => at, spellingOf: () => undefined }),
    ...path,
  );
}

/** A value that is repeated on each row may be spelled in several ways, as in 0.6 and 0,60. */
function checkAgreement(first: Cell, cells: readonly Cell[]): void {
  const agreed = new Set([folded(first.text)]);
  for (const cell of cells) {
    if (agreed.has(folded(cell.text))) continue;
    const message = `differs from ${first.at.place}, which has the same behavior. Make them agree, or leave one empty.`;
    if (meaningOf(first) !== meaningOf(cell)) throw new FileError([{ ...cell.at, message }]);
    agreed.add(folded(cell.text));
  }
}

/** The rows of one behavior as an entry of a workspace file, each part of which knows its cell. */
export function rowsToEntry(sheet: MappedTable, name: string, rows: readonly Row[], notes: Notes): Document {
  const byField = cellsByField(sheet, rows);
  const entry: Record<string, unknown> = {};
  const lists = new Map<string, string[]>();
  const origins = new Map<string, Location>();
  const problems: FileProblem[] = [];

  for (const field of COLUMN_FIELDS) {
    const cells = byField.get(field) ?? [];
    const [first] = cells;
    if (!first) continue;
    const path = COLUMNS[field].path.join(".");
    if (!origins.has(path)) origins.set(path, first.at);
    for (const { text, at } of cells) {
      const message = spoiledCell(text);
      if (message) problems.push({ ...at, message });
    }
    if (COLUMNS[field].shape === "value") {
      setAt(entry, path, cellValue(field, first.text));
      if (field !== "name" && problems.length === 0) checkAgreement(first, cells);
      continue;
    }
    const list = lists.get(path) ?? [];
    lists.set(path, list);
    const seen = new Set<string>();
    for (const { header, text, at } of cells) {
      // No list may be longer, so the schema will refuse it.
      if (list.length > LIMITS.phrasesPerBehavior) break;
      // With a row for each trigger, the other cells are often copied down.
      if (field !== "trigger" && seen.has(text)) continue;
      seen.add(text);
      for (const value of cellEntries(field, header, text, sheet.options.separator, notes)) {
        origins.set(`${path}.${list.length}`, at);
        list.push(value);
      }
    }
  }
  if (problems.length > 0) throw new FileError(problems);

  for (const [path, list] of lists) setAt(entry, path, path === "keywords" ? [{ words: list }] : list);
  const situations = new Set(byField.get("when")?.map(({ text }) => text));
  const description = [...situations, entry.description].filter(Boolean).join("\n");
  const top = locateRow(sheet.table, rows[0]?.number ?? 0);
  return {
    value: { ...entry, name, description },
    locate: (path) =>
      pathAndParents(path)
        .map((steps) => origins.get(steps.join(".")))
        .find(Boolean) ?? top,
    spellingOf: () => undefined,
    assumed: assumedIn(byField),
  };
}
