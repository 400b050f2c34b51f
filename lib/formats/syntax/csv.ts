import Papa from "papaparse";
import { invalidFile } from "../file-problem";
import {
  findHeader,
  HEADER_SEARCH_ROWS,
  type Header,
  type HeaderScore,
  rowsUnder,
  type Table,
  toTable,
} from "./table";
import { checkRowCount } from "./text";

const DELIMITERS = [",", ";", "\t", "|"];
/** A file with one column has no delimiter, so its commas are text. This character stands in for one. */
const NO_DELIMITER = Papa.UNIT_SEP;
/** Papa's fast mode splits the whole text into lines, even to give the first few. */
const PARSING = { newline: "\n", fastMode: false } as const;
const STRAY_QUOTE =
  'has a stray quotation mark. Put the whole cell in quotes, and write a mark inside it as "".';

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
