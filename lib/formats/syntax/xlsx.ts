import type { Cell, CellValue, Sheet as Worksheet } from "hucre";
import { readXlsx as readWorkbook } from "hucre/xlsx";
import { messageOf } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { FileError, invalidFile } from "../file-problem";
import { someNames } from "../wording";
import { DATE, FORMULA } from "./spoiled-cells";
import { checkRowCount } from "./text";
import { checkUnpackedSize } from "./zip";

export interface Sheet {
  name: string;
  rows: string[][];
  isHidden: boolean;
  /** The numbers, from 1, of the filled rows that are hidden or filtered out. They are among `rows`. */
  hiddenRows: number[];
}

/** The library's refusal of a sheet whose rectangle would fill the memory. Its advice is for programmers. */
const TOO_WIDE = /^Sheet (".*") spans (\d+) rows x (\d+) columns/;

function cellText(value: CellValue, details: Cell | undefined): string {
  if (value === null) return details?.formula === undefined ? "" : FORMULA;
  if (value instanceof Date) return DATE;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return String(value).replace(/\r\n?/g, "\n");
}

function toSheet({ name, rows, cells, rowDefs, hidden, veryHidden }: Worksheet, file: string): Sheet {
  checkRowCount(rows.filter((row) => row.some((value) => value !== null)).length, file);
  return {
    name,
    isHidden: Boolean(hidden || veryHidden),
    hiddenRows: [...(rowDefs ?? [])].flatMap(([row, { hidden }]) =>
      hidden && rows[row]?.some((value) => value !== null) ? row + 1 : [],
    ),
    rows: rows.map((values, row) =>
      values.map((value, column) => cellText(value, cells?.size ? cells.get(`${row},${column}`) : undefined)),
    ),
  };
}

/** These two continue the file's name. */
export function unreadSheetNote({ name, isHidden }: Sheet): string {
  return `has the ${isHidden ? "hidden " : ""}sheet "${name}", which is not read.`;
}

export function hiddenRowsNote({ name, hiddenRows }: Sheet): string | undefined {
  if (hiddenRows.length === 0) return undefined;
  const rows = someNames(hiddenRows.map(String));
  return `has hidden or filtered rows in the sheet "${name}" (${rows}), which are read too. Delete any that should stay out.`;
}

export async function readXlsx(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    checkUnpackedSize(bytes, file, LIMITS.unpackedBytes);
    return (await readWorkbook(bytes)).sheets.map((sheet) => toSheet(sheet, file));
  } catch (error) {
    if (error instanceof FileError) throw error;
    const [, sheet, rows, columns] = TOO_WIDE.exec(messageOf(error)) ?? [];
    const message = sheet
      ? `has the sheet ${sheet}, which reaches to row ${rows} and column ${columns}. Clear what lies outside the table.`
      : `cannot be read as an Excel workbook (${messageOf(error)}). Save it again as .xlsx with no password, or as CSV.`;
    throw invalidFile(file, [{ message }]);
  }
}
