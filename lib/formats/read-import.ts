import { StudioError } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { DocumentReader } from "./document-formats";
import type { ImportOptions } from "./import-options";
import { type FileReading, IMPORT_FORMATS, type ImportResult } from "./import-result";
import { readFile } from "./read-file";
import { reasonToSkip } from "./recognise";
import { Report } from "./report";
import { assemble } from "./workspace/assemble";
import type { ReferenceOptions } from "./workspace/references";

export interface InputFile {
  /** With its folders, if it came in one. */
  name: string;
  bytes: Uint8Array;
}

export function checkTotalSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  const message = `Together the files are larger than ${LIMITS.fileBytes / 1024 / 1024} MB. Import them in parts.`;
  throw new StudioError("too_large", message);
}

function checkTotalBehaviors({ entries }: Report): void {
  if (entries.filter(({ kind }) => kind === "behaviors").length <= LIMITS.behaviorsPerImport) return;
  const message = `Together the files hold more than ${LIMITS.behaviorsPerImport.toLocaleString("en")} behaviors. Import them in parts.`;
  throw new StudioError("too_large", message);
}

/**
 * Reads files of any supported format as one import. It writes nothing and runs nothing.
 * A bad item or file is listed in `invalid` and leaves the rest; only files that pass a limit together throw.
 */
export async function readImport(
  files: readonly InputFile[],
  { files: optionsByFile = {}, ...shared }: ImportOptions = {},
  references: ReferenceOptions = {},
): Promise<ImportResult> {
  const report = new Report();
  const documents = new DocumentReader(report);
  const skipped = files.map(({ name }) => reasonToSkip(name, files.length > 1));
  if (files.length > 1) {
    checkTotalSize(files.reduce((sum, { bytes }, index) => sum + (skipped[index] ? 0 : bytes.length), 0));
  }

  const readings: FileReading[] = [];
  for (const [index, { name, bytes }] of files.entries()) {
    const reading: FileReading = { name, format: null, tables: [], prompt: null };
    readings.push(reading);
    const options = { ...shared, ...(Object.hasOwn(optionsByFile, name) && optionsByFile[name]) };
    const reason = skipped[index];
    if (reason) report.on(name).dropped("", `is skipped: ${reason}.`);
    else
      await readFile(bytes, { reading, options, report, documents }).catch((error) =>
        report.refuse("file", name, error),
      );
  }
  documents.finish();
  checkTotalBehaviors(report);

  const items = assemble(report, references);
  const { notice, conversations, invalid, notes } = report;
  const formats = new Set(readings.flatMap(({ format }) => (format ? IMPORT_FORMATS[format] : [])));
  return { format: [...formats].join(", "), files: readings, notice, items, conversations, invalid, notes };
}
