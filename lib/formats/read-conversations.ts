import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { refuseInvalid } from "./file-problem";
import { Report } from "./report";
import { checkFileSize, decodeText, unfenced } from "./syntax/text";
import { readTranscriptText } from "./transcripts/read-text";

/** Reads messages in any of the forms that are text, or refuses them all. It runs in a browser too. */
export function readConversations(bytes: Uint8Array, fileName: string): LabelledConversation[] {
  checkFileSize(bytes.length, fileName);
  const report = new Report();
  readTranscriptText(unfenced(decodeText(bytes, fileName)), fileName, report);
  refuseInvalid(report.invalid);
  return report.conversations;
}
