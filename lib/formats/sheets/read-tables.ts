import { invalidFile } from "../file-problem";
import type { FileOptions } from "../import-options";
import type { FileContext } from "../read-file";
import { csvTable } from "../syntax/csv";
import { type HeaderScore, sheetTable, type Table } from "../syntax/table";
import type { Sheet } from "../syntax/xlsx";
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

/** Reads each sheet whose headers are known. If there is none, the first is offered for mapping. */
export function readSheets(sheets: readonly Sheet[], context: FileContext): void {
  const { reading, options, report } = context;
  const tables = sheets
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, rows }) => sheetTable(reading.name, name, rows, headerScore(options)));
  const offered = tables.filter(
    ({ sheet }) => options.sheet === undefined || isSameHeader(sheet ?? "", options.sheet),
  );
  if (offered.length === 0) {
    const names = tables.map(({ sheet }) => sheet).join(", ");
    const message = names ? `has no sheet "${options.sheet}". Its sheets are: ${names}` : "is empty";
    throw invalidFile(reading.name, [{ message }]);
  }
  const known = offered.filter((table) => holdsBehaviors(table, options) || holdsMessages(table, options));
  const chosen = known.length > 0 ? known : offered.slice(0, 1);
  for (const table of tables) {
    if (chosen.includes(table)) report.attempt("file", reading.name, () => readTable(table, context));
    else report.on(reading.name).dropped("", `has the sheet "${table.sheet}", which is not read.`);
  }
}
