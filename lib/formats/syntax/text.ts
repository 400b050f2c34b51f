import { LIMITS } from "@/lib/domain/limits";
import { invalidFile } from "../file-problem";

export function checkFileSize(bytes: number, fileName: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const message = `is larger than ${LIMITS.fileBytes / 1024 / 1024} MB. Split it into smaller files.`;
  throw invalidFile(fileName, [{ message }]);
}

function decodeUtf8(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const message = 'is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8").';
    throw invalidFile(fileName, [{ message }]);
  }
}

/** The file's text, without a byte-order mark and with every line ending as `\n`. */
export function decodeText(bytes: Uint8Array, fileName: string): string {
  checkFileSize(bytes.length, fileName);
  const text = decodeUtf8(bytes, fileName);
  if (!text.trim()) throw invalidFile(fileName, [{ message: "is empty" }]);
  return text.replace(/\r\n?/g, "\n");
}
