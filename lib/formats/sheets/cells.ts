import { SPECTRUM, STOPS } from "@/lib/domain/spectrum";
import type { Separator } from "../import-options";
import type { Notes } from "../report";
import { COLUMNS, type ColumnField } from "./columns";

/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_TEXT =
  /^'*([=+\-@\t\r＝＋－＠]|[$€£(.]*\d[\d\s.,:/%)-]*(e[+-]?\d+|[ap]m)?$|(true|false)$|(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d[\d ,]*$)/i;

/** In a header, it says that only line breaks divide the column's cells. */
export const ONE_PER_LINE = "(one per line)";

/** A leading apostrophe keeps a cell text. */
export function asTextCell(text: string): string {
  return NOT_TEXT.test(text) ? `'${text}` : text;
}

export function fromTextCell(cell: string): string {
  return cell.startsWith("'") && NOT_TEXT.test(cell) ? cell.slice(1) : cell;
}

const WORDS: Partial<Record<ColumnField, [RegExp, unknown][]>> = {
  overrides_instructions: [
    [/^(override|overwrite|replace)$/i, true],
    [/^merge$/i, false],
  ],
  is_active: [
    [/^active$/i, true],
    [/^inactive$/i, false],
  ],
  stop: STOPS.map((stop) => [new RegExp(`^(${stop}\\W+)?${SPECTRUM[stop].name}$`, "i"), stop]),
};

/** A cell of one value. The schema reads the usual spellings of numbers and of yes and no. */
export function cellValue(field: ColumnField, cell: string): unknown {
  if (field === "threshold") return cell.replace(/^(0?),(?=\d+$)/, "$1.");
  return WORDS[field]?.find(([word]) => word.test(cell))?.[1] ?? cell;
}

function guessSeparator(field: ColumnField, header: string, cell: string, notes: Notes): string {
  if (/per line/i.test(header) || cell.includes("\n")) return "\n";
  const mark = ["|", ";"].find((candidate) => cell.includes(candidate));
  if (COLUMNS[field].shape === "names") return mark ?? ",";
  if (mark) {
    notes.changed(
      header,
      `has cells that were divided at "${mark}". To keep them whole, choose the separator "line".`,
    );
  } else if (cell.includes(",")) {
    notes.changed(
      header,
      'has cells with commas, each read as one phrase. If they are lists, choose the separator ",".',
    );
  }
  return mark ?? "\n";
}

export function cellEntries(
  field: ColumnField,
  header: string,
  cell: string,
  separator: Separator | undefined,
  notes: Notes,
): string[] {
  if (COLUMNS[field].shape === "entry") return [cell];
  const mark = separator === "line" ? "\n" : (separator ?? guessSeparator(field, header, cell, notes));
  const lines = cell.split("\n").filter((line) => line.trim());
  const isBulleted = !/per line/i.test(header) && lines.every((line) => /^\s*[-*•]\s/.test(line));
  return lines
    .flatMap((line) => (isBulleted ? line.trim().slice(1) : line).split(mark))
    .map((entry) => entry.trim())
    .filter(Boolean);
}
