import { groupBy } from "@/lib/domain/group-by";
import { FileError, invalidFile } from "../file-problem";
import type { Report } from "../report";
import { type Document, listOf } from "../syntax/document";
import { spoiledCell } from "../syntax/spoiled-cells";
import { headerKey, locateRow, type Row, refuseRepeatedHeader, type Table } from "../syntax/table";
import { addConversation } from "./message-lists";
import { roleOf } from "./speakers";

/** The headers that each field goes by, the likeliest first. */
const HEADERS = {
  text: ["text", "content", "message"],
  role: ["role", "speaker", "sender"],
  conversation: ["conversationid", "conversation", "sessionid", "chatid", "threadid", "dialogueid"],
  id: ["id"],
  behavior: ["behavior", "expectedbehavior", "expected"],
};
type Field = keyof typeof HEADERS;

function columnOf(headers: readonly string[], field: Field): number {
  const keys = headers.map(headerKey);
  return keys.indexOf(HEADERS[field].find((key) => keys.includes(key)) ?? "none of them");
}

export function hasSpeakerColumn(headers: readonly string[]): boolean {
  return columnOf(headers, "role") >= 0;
}

export function messageHeaderScore(cells: readonly string[]): number {
  if (columnOf(cells, "text") < 0) return 0;
  return (Object.keys(HEADERS) as Field[]).filter((field) => columnOf(cells, field) >= 0).length;
}

/** With a column of speakers, rows are the turns of conversations. Without one, each is a conversation. */
export function readMessageTable(table: Table, report: Report): void {
  const { file, headers, rows } = table;
  if (messageHeaderScore(headers) === 0) {
    throw invalidFile(file, [{ message: "has no header row. Start it with the line: text" }]);
  }
  if (rows.length === 0) throw invalidFile(file, [{ message: "has no rows under its header" }]);
  const columns = new Map(
    (Object.keys(HEADERS) as Field[]).map((field) => [field, columnOf(headers, field)]),
  );
  refuseRepeatedHeader(table, (column) => [...columns.values()].includes(column));
  const cell = ({ cells }: Row, field: Field): string | undefined => cells[columns.get(field) ?? -1];
  const hasSpeakers = rows.some((row) => roleOf(cell(row, "role") ?? ""));
  // Ids that never repeat are those of messages.
  const idsRepeat = new Set(rows.map((row) => cell(row, "id"))).size < rows.length;

  function toMessage(row: Row): Document {
    const [text = "", role = "user"] = [cell(row, "text"), hasSpeakers ? cell(row, "role") : undefined];
    const locate = (field: unknown): ReturnType<Document["locate"]> =>
      locateRow(table, row.number, headers[columns.get(field as Field) ?? -1]?.toLowerCase());
    if (row.problem) throw new FileError([{ ...locate(""), message: row.problem }]);
    const message = text === "" && roleOf(role) === "user" ? "cannot be empty" : spoiledCell(text);
    if (message) throw new FileError([{ ...locate("text"), message }]);
    const value = { role, text, behavior: cell(row, "behavior") };
    return { value, locate: ([field]) => locate(field), spellingOf: () => undefined };
  }

  const groups = groupBy(rows, (row) =>
    hasSpeakers ? (cell(row, "conversation") ?? (idsRepeat ? cell(row, "id") : "") ?? "") : row,
  );
  for (const [key, group] of groups) {
    const messages = report.attempt("conversations", null, () => group.map(toMessage));
    if (messages)
      addConversation(listOf(file, messages), report, typeof key === "string" ? key : cell(key, "id"));
  }
}
