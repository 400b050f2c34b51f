import Papa from "papaparse";
import type { z } from "zod";
import { fieldProblems } from "@/lib/domain/errors";
import { type FileProblem, invalidFile } from "../file-problem";

export interface Table {
  fileName: string;
  /** In lower case. */
  columns: string[];
  /** Blank rows are left out. `number` counts from the top of the file. */
  rows: { number: number; cells: Record<string, string> }[];
}

interface Header {
  delimiter: string;
  index: number;
  names: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** A file with one column has no delimiter, so its commas are text. This character stands in for one. */
const NO_DELIMITER = Papa.UNIT_SEP;
/** How far down the header may be, under a title and notes. */
const HEADER_SEARCH_ROWS = 30;
/** Closes a table that was copied from a chat or a wiki. */
const CODE_FENCE = "```";

function columnName(cell: string): string {
  return cell.trim().toLowerCase().replace("behaviour", "behavior");
}

/** The delimiter is the one that splits a row into the required names, so it is never guessed from data. */
function findHeader(text: string, required: readonly string[]): Header | undefined {
  const headers = DELIMITERS.flatMap((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: HEADER_SEARCH_ROWS });
    return data
      .map((cells, index) => ({ delimiter, index, names: cells.map(columnName) }))
      .filter(({ names }) => required.every((name) => names.includes(name)));
  });
  const [header] = headers.toSorted((a, b) => a.index - b.index || b.names.length - a.names.length);
  return header?.names.length === 1 ? { ...header, delimiter: NO_DELIMITER } : header;
}

function splitRows(text: string, fileName: string, delimiter: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  if (!errors[0]) return data.map((cells) => cells.map((cell) => cell.trim()));
  const message =
    'has a stray quotation mark. Put the whole cell in quotes, and write a mark inside it as "".';
  throw invalidFile(fileName, [{ place: `row ${(errors[0].row ?? 0) + 1}`, message }]);
}

/** Reads CSV that has the required columns, however a spreadsheet saved it. */
export function parseTable(text: string, fileName: string, required: readonly string[]): Table {
  const header = findHeader(text, required);
  if (!header) {
    const message = `has no header row. Start it with the line: ${required.join(",")}`;
    throw invalidFile(fileName, [{ message }]);
  }
  const { delimiter, index, names } = header;
  const repeated = names.find((name, column) => name && names.indexOf(name) < column);
  if (repeated) {
    throw invalidFile(fileName, [{ place: `row ${index + 1}`, message: `has two "${repeated}" columns` }]);
  }

  const rows = splitRows(text, fileName, delimiter)
    .map((cells, position) => ({ number: position + 1, cells }))
    .slice(index + 1)
    .filter(({ cells }) => cells.some((cell) => cell !== "" && cell !== CODE_FENCE))
    .filter(({ cells }) => !names.every((name, column) => columnName(cells[column] ?? "") === name));

  // Even an empty extra cell can mean that a comma split the text, unless every row ends with one.
  const width = names.findLastIndex(Boolean) + 1;
  const allPadded = rows.every(({ cells }) => cells.length > names.length);
  const overfull = rows.filter(
    ({ cells }) => cells.slice(width).some(Boolean) || (cells.length > names.length && !allPadded),
  );
  if (overfull.length > 0) {
    const message = `has more cells than the header. Put quotes around text that holds ${JSON.stringify(delimiter)}.`;
    throw invalidFile(
      fileName,
      overfull.map(({ number }) => ({ place: `row ${number}`, message })),
    );
  }

  return {
    fileName,
    columns: names.filter(Boolean),
    rows: rows.map(({ number, cells }) => ({
      number,
      cells: Object.fromEntries(names.map((name, column) => [name, cells[column] ?? ""])),
    })),
  };
}

/** Each row as the schema's type, or an error that names the row and column of each problem. */
export function validateRows<Row>(schema: z.ZodType<Row>, { fileName, rows }: Table): Row[] {
  const valid: Row[] = [];
  const problems: FileProblem[] = [];
  for (const { number, cells } of rows) {
    const { success, data, error } = schema.safeParse(cells);
    if (success) valid.push(data);
    else problems.push(...fieldProblems(error).map((problem) => ({ ...problem, place: `row ${number}` })));
  }
  if (rows.length === 0) problems.push({ message: "has no rows under its header" });
  if (problems.length > 0) throw invalidFile(fileName, problems);
  return valid;
}
