import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { messageOf } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { FileError, invalidFile } from "../file-problem";
import { DATE, FORMULA } from "./spoiled-cells";
import { checkRowCount } from "./text";

export interface Sheet {
  name: string;
  rows: string[][];
}

/** A sheet is read as a full rectangle, so one stray cell far from the rest would fill the memory. */
const MOST_CELLS = 10_000_000;
const FILLED_CELL = /<(?:\w+:)?c\b[^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!\/)>/g;
const ERROR_TYPE = /(<(?:\w+:)?c\b[^>]*?\bt=)"e"/g;
const UNSOLVED_FORMULA = /<c (r="\w+")[^>]*><f\b[^>]*>[^<]*<\/f>(?:<v\s*\/>|<v><\/v>)?<\/c>/g;

export function isZip(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, index) => bytes[index] === byte);
}

function unpack(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }): boolean {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= LIMITS.unpackedBytes) return true;
      const message = `unpacks to more than ${LIMITS.unpackedBytes / 1024 / 1024} MB. Copy the behaviors into a new workbook, or save them as CSV.`;
      throw invalidFile(file, [{ message }]);
    },
  });
}

function checkExtent(xml: string, file: string): void {
  let [columns, rows, filledRows] = [0, 0, 0];
  for (const [, letters = "", row = ""] of xml.matchAll(FILLED_CELL)) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    if (Number(row) > rows) checkRowCount(++filledRows, file);
    [columns, rows] = [Math.max(columns, column), Math.max(rows, Number(row))];
    if (columns * rows <= MOST_CELLS) continue;
    const message = `has a sheet that reaches as far as cell ${letters}${row}. Clear what lies outside the table.`;
    throw invalidFile(file, [{ message }]);
  }
}

/** The library reads errors and unsolved formulas as empty cells, which would lose them without a sign. */
function withSpoiledCellsAsText(xml: string): string {
  return xml
    .replace(ERROR_TYPE, '$1"str"')
    .replace(UNSOLVED_FORMULA, (cell, address) =>
      cell.includes('t="str"') ? cell : `<c ${address} t="str"><v>${FORMULA}</v></c>`,
    );
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return DATE;
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return String(cell ?? "").replace(/\r\n?/g, "\n");
}

export async function readXlsx(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes, file);
    for (const [name, part] of Object.entries(parts)) {
      if (!/worksheets\/[^/]+\.xml$/.test(name)) continue;
      const xml = strFromU8(part);
      checkExtent(xml, file);
      parts[name] = strToU8(withSpoiledCellsAsText(xml));
    }
    const sheets = await readWorkbook(zipSync(parts, { level: 0 }));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellText)) }));
  } catch (error) {
    if (error instanceof FileError) throw error;
    const message = `cannot be read as an Excel workbook (${messageOf(error)}). Save it again as .xlsx with no password, or as CSV.`;
    throw invalidFile(file, [{ message }]);
  }
}
