import Papa from "papaparse";
import { invalidFile, type Location } from "../file-problem";
import { checkRowCount } from "./text";

export interface Row {
  /** Counted from the top of the file or sheet. */
  number: number;
  /** Trimmed, and one for each header. */
  cells: string[];
  /** Why the cells cannot be trusted. */
  problem?: string;
}

export interface Table {
  file: string;
  sheet: string | null;
  headerRow: number;
  /** As typed. A column without one goes by its number. */
  headers: string[];
  /** Blank rows are left out. */
  rows: Row[];
}

/** How many cells of a row are headers that the reader knows. */
export type HeaderScore = (cells: readonly string[]) => number;

const DELIMITERS = [",", ";", "\t", "|"];
/** A file with one column has no delimiter, so its commas are text. This character stands in for one. */
const NO_DELIMITER = Papa.UNIT_SEP;
/** How far down the header may be, under a title and notes. */
const HEADER_SEARCH_ROWS = 30;
/** Papa's fast mode splits the whole text into lines, even to give the first few. */
const PARSING = { newline: "\n", fastMode: false } as const;
/** The line under the header of a Markdown table, or the fence after one. */
const RULE = /^(:?-{3,}:?|```)?$/;

const STRAY_QUOTE =
  'has a stray quotation mark. Put the whole cell in quotes, and write a mark inside it as "".';

/** The same for "Counter-examples (optional)" and "counter_examples". */
export function headerKey(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace("behaviour", "behavior")
    .replace(/\([^()]*\)/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function locateRow({ file, sheet }: Table, row: number, field?: string): Location {
  return { file, place: sheet === null ? `row ${row}` : `sheet "${sheet}", row ${row}`, field };
}

function filled(cells: readonly string[]): number {
  return cells.filter((cell) => cell.trim()).length;
}

interface Header {
  index: number;
  score: number;
  width: number;
}

/** The first row with the most known headers. If none has any, the first of the fullest rows. */
function findHeader(rows: readonly string[][], scoreOf: HeaderScore): Header {
  const [header = { index: 0, score: 0, width: 0 }] = rows
    .slice(0, HEADER_SEARCH_ROWS)
    .map((cells, index) => ({ index, score: scoreOf(cells), width: filled(cells) }))
    .sort((a, b) => b.score - a.score || (a.score === 0 ? b.width - a.width : 0));
  return header;
}

function rowsUnder(grid: readonly string[][], index: number): Row[] {
  const keys = (grid[index] ?? []).map((header) => header.trim().toLowerCase());
  const repeatsHeader = (cells: string[]): boolean =>
    keys.every((key, column) => (cells[column] ?? "").toLowerCase() === key);
  return grid.flatMap((typed, position) => {
    if (position <= index || !typed.some(Boolean)) return [];
    const cells = typed.map((cell) => cell.trim());
    return cells.every((cell) => RULE.test(cell)) || repeatsHeader(cells)
      ? []
      : { number: position + 1, cells };
  });
}

function toTable(file: string, sheet: string | null, index: number, typed: string[], rows: Row[]): Table {
  const headers = typed.map((header, column) => header.trim() || `Column ${column + 1}`);
  const padded = rows.map((row) => ({ ...row, cells: headers.map((_, column) => row.cells[column] ?? "") }));
  return { file, sheet, headerRow: index + 1, headers, rows: padded };
}

export function sheetTable(file: string, sheet: string, grid: string[][], scoreOf: HeaderScore): Table {
  const { index } = findHeader(grid, scoreOf);
  return toTable(file, sheet, index, grid[index] ?? [], rowsUnder(grid, index));
}

/** The delimiter is the one that splits a row into known headers. Only with none is it guessed from the data. */
export function findCsvHeader(text: string, scoreOf: HeaderScore): Header & { delimiter: string } {
  const preview = { ...PARSING, preview: HEADER_SEARCH_ROWS };
  const headerBy = (delimiter: string): Header & { delimiter: string } => ({
    delimiter,
    ...findHeader(Papa.parse<string[]>(text, { ...preview, delimiter }).data, scoreOf),
  });
  const [best] = DELIMITERS.map(headerBy).sort(
    (a, b) => b.score - a.score || a.index - b.index || b.width - a.width,
  );
  if (best && best.score > 0) return best;
  const guess = { ...preview, delimitersToGuess: DELIMITERS, skipEmptyLines: true };
  return headerBy(Papa.parse(text, guess).meta.delimiter);
}

/** Blank rows do not count toward the limit, since a spreadsheet may save a million of them under a small table. */
function splitRows(text: string, file: string, delimiter: string): string[][] {
  const grid: string[][] = [];
  let filledRows = 0;
  Papa.parse<string[]>(text, {
    ...PARSING,
    delimiter,
    step({ data: cells, errors }): void {
      grid.push(cells);
      if (errors.length > 0) throw invalidFile(file, [{ place: `row ${grid.length}`, message: STRAY_QUOTE }]);
      if (cells.some(Boolean)) checkRowCount(++filledRows, file);
    },
  });
  return grid;
}

/** Reads CSV however a spreadsheet saved it. */
export function csvTable(text: string, file: string, scoreOf: HeaderScore): Table {
  const { index, delimiter } = findCsvHeader(text, scoreOf);
  const top = Papa.parse<string[]>(text, { ...PARSING, delimiter, preview: index + 1 }).data;
  const grid = splitRows(text, file, top[index]?.length === 1 ? NO_DELIMITER : delimiter);
  const typed = grid[index] ?? [];
  const width = typed.findLastIndex((header) => header.trim()) + 1;
  const rows = rowsUnder(grid, index);

  // Even an empty extra cell can mean that a comma split the text, unless every row ends with one.
  const allPadded = rows.every(({ cells }) => cells.length > typed.length);
  for (const row of rows) {
    if (row.cells.slice(width).some(Boolean) || (row.cells.length > typed.length && !allPadded)) {
      row.problem = `has more cells than the header. Put quotes around text that holds ${JSON.stringify(delimiter)}.`;
    }
  }
  return toTable(file, null, index, typed.slice(0, width), rows);
}

/** Refuses a table in which a column that is read, and goes by its header, could be either of two. */
export function refuseRepeatedHeader(table: Table, isRead: (column: number) => boolean): void {
  const names = table.headers.map((header) => header.toLowerCase());
  const repeated = names.find((name, column) => names.indexOf(name) < column && isRead(names.indexOf(name)));
  if (!repeated) return;
  const { place } = locateRow(table, table.headerRow);
  throw invalidFile(table.file, [{ place, message: `has two "${repeated}" columns. Rename one of them.` }]);
}
