import type { Report } from "../report";
import { csvTable, findCsvHeader } from "../syntax/csv";
import { looksLikeJson, parseJsonOrLines } from "../syntax/json";
import { opensWithSpeaker, readDialogue } from "./dialogue";
import { readMessageLists } from "./message-lists";
import { messageHeaderScore, readMessageTable } from "./message-table";

/** Reads text that is known to hold messages. Its form is told by content, so that a paste or a pipe works too. */
export function readTranscriptText(text: string, file: string, report: Report): void {
  const isCsv = /\.[ct]sv$/i.test(file);
  if (/\.(json[lc]?|ndjson)$/i.test(file) || (looksLikeJson(text) && !/^\s*\/[/*]/.test(text))) {
    readMessageLists(parseJsonOrLines(text, file, report), report);
  } else if (isCsv || (!opensWithSpeaker(text) && findCsvHeader(text, messageHeaderScore).score > 0)) {
    readMessageTable(csvTable(text, file, messageHeaderScore), report);
  } else {
    readDialogue(text, file, report);
  }
}
