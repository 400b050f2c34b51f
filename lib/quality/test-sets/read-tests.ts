import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { MOST_EARLIER_MESSAGES, type TestContent } from "@/lib/domain/test-set";
import { FileError, invalidFile } from "@/lib/formats/file-problem";
import { readConversations } from "@/lib/formats/read-conversations";
import { csvTable } from "@/lib/formats/syntax/csv";
import { spoiledCell } from "@/lib/formats/syntax/spoiled-cells";
import { headerKey, locateRow, sheetTable, type Table } from "@/lib/formats/syntax/table";
import { checkFileSize, decodeText } from "@/lib/formats/syntax/text";
import { hiddenRowsNote, readXlsx, type Sheet, unreadSheetNote } from "@/lib/formats/syntax/xlsx";
import { hasSpeakerColumn } from "@/lib/formats/transcripts/message-table";

/** A test for each labelled user turn. A conversation with no label gives one, undecided, for every user turn. */
export function testsIn(conversations: readonly LabelledConversation[]): TestContent[] {
  return conversations.flatMap(({ turns, user_model = {} }) => {
    const isLabelled = turns.some(({ behavior }) => typeof behavior === "string");
    return turns.flatMap(({ role, text, behavior: expected = null }, place) => {
      if (role !== "user" || (isLabelled && expected === null)) return [];
      const earlier = turns.slice(Math.max(0, place - MOST_EARLIER_MESSAGES), place);
      return { text, expected, user_model, earlier: earlier.map(({ role, text }) => ({ role, text })) };
    });
  });
}

/** Positions among a table's headers. -1 is none. */
export interface Columns {
  text: number;
  expected: number;
}

const HEADERS: Record<keyof Columns, string[]> = {
  text: ["text", "message", "usermessage", "utterance", "input", "query", "question", "content"],
  expected: ["behavior", "expectedbehavior", "expected", "shouldfire", "shouldapply", "label", "intent"],
};

function knownColumns(headers: readonly string[]): Columns {
  const keys = headers.map(headerKey);
  const find = (names: string[]): number =>
    names.map((name) => keys.indexOf(name)).find((at) => at >= 0) ?? -1;
  return { text: find(HEADERS.text), expected: find(HEADERS.expected) };
}

function headerScore(cells: readonly string[]): number {
  return Object.values(knownColumns(cells)).filter((at) => at >= 0).length;
}

/** Conversations need no mapping. A table comes with the columns that its headers suggest. */
export type TestSource = { tests: TestContent[] } | { table: Table; columns: Columns; notes: string[] };

function fromTable(table: Table, notes: string[] = []): TestSource {
  if (table.rows.length === 0) throw invalidFile(table.file, [{ message: "has no rows under its header" }]);
  const { text, expected } = knownColumns(table.headers);
  return { table, notes, columns: { text: text >= 0 ? text : Number(expected === 0), expected } };
}

/** As in an import, hidden sheets are left out and hidden rows are read, each with a note. */
function fromWorkbook(sheets: readonly Sheet[], file: string): TestSource {
  const filled = sheets
    .map((sheet) => ({ ...sheet, table: sheetTable(file, sheet.name, sheet.rows, headerScore) }))
    .filter(({ table }) => table.rows.length > 0);
  const [shown, another] = filled.filter(({ isHidden }) => !isHidden);
  if (!shown || another) {
    const message =
      "needs exactly one visible sheet with rows. Hide the others, or save each as a file of its own";
    throw invalidFile(file, [{ message }]);
  }
  if (hasSpeakerColumn(shown.table.headers))
    throw invalidFile(file, [{ message: "holds conversations. Save it as CSV" }]);
  const notes = filled.flatMap((sheet) =>
    sheet === shown ? (hiddenRowsNote(sheet) ?? []) : unreadSheetNote(sheet),
  );
  return fromTable(
    shown.table,
    notes.map((note) => `${file} ${note}`),
  );
}

/** It runs in a browser too. */
export async function readTestFile(bytes: Uint8Array, file: string): Promise<TestSource> {
  checkFileSize(bytes.length, file);
  if (/\.xlsx$/i.test(file)) return fromWorkbook(await readXlsx(bytes, file), file);
  const table = /\.[ct]sv$/i.test(file) ? csvTable(decodeText(bytes, file), file, headerScore) : undefined;
  return table && !hasSpeakerColumn(table.headers)
    ? fromTable(table)
    : { tests: testsIn(readConversations(bytes, file)) };
}

/** A message on each line, or rows copied from a spreadsheet, with or without their header. */
export function readPastedTests(text: string): TestSource {
  const grid = text.split(/\r?\n/).map((line) => line.split("\t"));
  const isFilled = (cells: string[]): boolean => cells.some((cell) => cell.trim());
  const width = grid.reduce((most, cells) => Math.max(most, cells.length), 1);
  const hasHeader = headerScore(grid.find(isFilled) ?? []) > 0;
  const headers = Array.from({ length: width }, (_, column) => ["Message", "Expected"][column] ?? "");
  // Only a spreadsheet's rows can have quoted cells, and a typed line may well open with a quotation mark.
  if (width > 1)
    return fromTable(
      csvTable(hasHeader ? text : `${headers.join("\t")}\n${text}`, "The pasted text", headerScore),
    );
  const rows = grid.flatMap(([line = ""], place) =>
    line.trim() ? { number: place + 1, cells: [line.trim()] } : [],
  );
  return fromTable({
    file: "The pasted text",
    sheet: null,
    headerRow: 0,
    headers,
    rows: rows.slice(Number(hasHeader)),
  });
}

/** An empty cell in the `expected` column expects nothing. With no such column, every test is undecided. */
export function testsInTable(table: Table, columns: Columns): TestContent[] {
  return table.rows.map(({ number, cells, problem }) => {
    const text = cells[columns.text] ?? "";
    const message = problem ?? (text === "" ? "has no message" : spoiledCell(text));
    if (message) throw new FileError([{ ...locateRow(table, number), message }]);
    return { text, earlier: [], user_model: {}, expected: cells[columns.expected] ?? null };
  });
}
