import { invalidFile, type Location } from "../file-problem";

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

/** How far down the header may be, under a title and notes. */
export const HEADER_SEARCH_ROWS = 30;
/** The line under the header of a Markdown table, or the fence after one. */
const RULE = /^(:?-{3,}:?|```)?$/;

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

export interface Header {
  index: number;
  score: number;
  width: number;
}

/** The first row with the most known headers. If none has any, the first of the fullest rows. */
export function findHeader(rows: readonly string[][], scoreOf: HeaderScore): Header {
  const [header = { index: 0, score: 0, width: 0 }] = rows
    .slice(0, HEADER_SEARCH_ROWS)
    .map((cells, index) => ({ index, score: scoreOf(cells), width: filled(cells) }))
    .sort((a, b) => b.score - a.score || (a.score === 0 ? b.width - a.width : 0));
  return header;
}

export function rowsUnder(grid: readonly string[][], index: number): Row[] {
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

export function toTable(
  file: string,
  sheet: string | null,
  index: number,
  typed: string[],
  rows: Row[],
): Table {
  const headers = typed.map((header, column) => header.trim() || `Column ${column + 1}`);
  const padded = rows.map((row) => ({ ...row, cells: headers.map((_, column) => row.cells[column] ?? "") }));
  return { file, sheet, headerRow: index + 1, headers, rows: padded };
}

export function sheetTable(file: string, sheet: string, grid: string[][], scoreOf: HeaderScore): Table {
  const { index } = findHeader(grid, scoreOf);
  return toTable(file, sheet, index, grid[index] ?? [], rowsUnder(grid, index));
}

/** Refuses a table in which a column that is read, and goes by its header, could be either of two. */
export function refuseRepeatedHeader(table: Table, isRead: (column: number) => boolean): void {
  const names = table.headers.map((header) => header.toLowerCase());
  const repeated = names.find((name, column) => names.indexOf(name) < column && isRead(names.indexOf(name)));
  if (!repeated) return;
  const { place } = locateRow(table, table.headerRow);
  throw invalidFile(table.file, [{ place, message: `has two "${repeated}" columns. Rename one of them.` }]);
}
