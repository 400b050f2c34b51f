import type { FileContext } from "../file-context";
import { invalidFile } from "../file-problem";
import type { FileOptions } from "../import-options";
import { csvTable } from "../syntax/csv";
import { type HeaderScore, sheetTable, type Table } from "../syntax/table";
import { hiddenRowsNote, type Sheet, unreadSheetNote } from "../syntax/xlsx";
import { messageHeaderScore, readMessageTable } from "../transcripts/message-table";
import { behaviorHeaderScore, describesBehaviors, isSameHeader, mapColumns } from "./mapping";
import { readBehaviorTable } from "./read-behavior-table";

const SAMPLES = 3;
const SAMPLE_LENGTH = 120;

function headerScore({ format, columns }: FileOptions): HeaderScore {
  if (format === "transcript") return messageHeaderScore;
  return (cells) => Math.max(behaviorHeaderScore(cells, columns), format ? 0 : messageHeaderScore(cells));
}

function holdsBehaviors({ headers }: Table, { format, columns }: FileOptions): boolean {
  return format !== "transcript" && describesBehaviors(mapColumns(headers, columns));
}

function holdsMessages(table: Table, options: FileOptions): boolean {
  if (options.format === "spreadsheet" || holdsBehaviors(table, options)) return false;
  return messageHeaderScore(table.headers) > 0;
}

function readTable(table: Table, { reading, options, report }: FileContext): void {
  if (options.format === "transcript" || holdsMessages(table, options)) {
    reading.format ??= "transcript";
    readMessageTable(table, report);
    return;
  }
  const mapping = mapColumns(table.headers, options.columns);
  const columns = table.headers.map((header, column) => ({
    header,
    field: mapping[column] ?? null,
    samples: table.rows
      .filter(({ cells }) => cells[column])
      .slice(0, SAMPLES)
      .map(({ cells }) => cells[column]?.slice(0, SAMPLE_LENGTH) ?? ""),
  }));
  reading.format = "spreadsheet";
  reading.tables.push({ sheet: table.sheet, header_row: table.headerRow, columns });
  readBehaviorTable({ table, mapping, options }, report);
}

export function readCsv(text: string, context: FileContext): void {
  readTable(csvTable(text, context.reading.name, headerScore(context.options)), context);
}

/**
 * Reads each visible sheet whose headers are known. If there is none, the first is offered for mapping. Hidden rows are
 * read, as when Excel saves a CSV: a filter that was left on must not cost a safeguard its triggers.
 */
export function readSheets(sheets: readonly Sheet[], context: FileContext): void {
  const { reading, options, report } = context;
  const filled = sheets
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({
      ...sheet,
      table: sheetTable(reading.name, sheet.name, sheet.rows, headerScore(options)),
    }));
  const offered = filled.filter(({ name, isHidden }) =>
    options.sheet === undefined ? !isHidden : isSameHeader(name, options.sheet),
  );
  if (offered.length === 0) {
    const names = filled.map(({ name }) => name).join(", ");
    const problem =
      options.sheet === undefined
        ? "has rows only in hidden sheets. Unhide one of"
        : `has no sheet "${options.sheet}". Its sheets are`;
    throw invalidFile(reading.name, [{ message: names ? `${problem}: ${names}` : "is empty" }]);
  }
  const known = offered.filter(
    ({ table }) => holdsBehaviors(table, options) || holdsMessages(table, options),
  );
  const chosen = known.length > 0 ? known : offered.slice(0, 1);
  const notes = report.on(reading.name);
  for (const sheet of filled) {
    if (!chosen.includes(sheet)) {
      notes.dropped("", unreadSheetNote(sheet));
      continue;
    }
    report.attempt("file", reading.name, () => readTable(sheet.table, context));
    const note = hiddenRowsNote(sheet);
    if (note) notes.changed("", note);
  }
}
