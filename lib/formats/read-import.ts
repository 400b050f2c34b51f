import { StudioError } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { DocumentReader } from "./document-formats";
import type { FileOptions, ImportOptions } from "./import-options";
import { type FileReading, IMPORT_FORMATS, type ImportResult } from "./import-result";
import { type ProjectFile, projectFiles } from "./other-tools";
import { readFile } from "./read-file";
import { isArchive, reasonToSkip } from "./recognise";
import { Report } from "./report";
import { unpack } from "./syntax/zip";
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

interface Source extends InputFile {
  /** The name of the file as it was given, which may be a zip that holds it. */
  given: string;
  skipped: string | undefined;
}

/** The files, each zip standing for those in it. */
function sourcesOf(files: readonly InputFile[], report: Report): Source[] {
  let total = 0;
  return files.flatMap(({ name: given, bytes }) => {
    const skipped = reasonToSkip(given, files.length > 1);
    const sources =
      isArchive(given) && !skipped
        ? (report.attempt("file", given, () => unpack(bytes, given)) ?? []).map((file) => ({
            ...file,
            given,
            skipped: reasonToSkip(file.name, true),
          }))
        : [{ name: given, bytes, given, skipped }];
    for (const source of sources) total += source.skipped ? 0 : source.bytes.length;
    if (files.length > 1) checkTotalSize(total);
    return sources;
  });
}

function passOver({ folder, outcome }: ProjectFile, reading: FileReading, report: Report): void {
  const place = folder.slice(0, -1) || reading.name;
  if ("refusal" in outcome) report.refuseFormat(place, outcome.refusal);
  else {
    reading.format = outcome.format;
    report
      .on(place, reading.name.slice(folder.length))
      .dropped("", "has settings, entities or code, which are skipped.");
  }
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
  const sources = sourcesOf(files, report);
  const projects = projectFiles(sources.map(({ name }) => name));
  const chosenFor = (name: string): FileOptions | undefined =>
    Object.hasOwn(optionsByFile, name) ? optionsByFile[name] : undefined;

  const readings: FileReading[] = [];
  for (const { name, bytes, given, skipped } of sources) {
    const reading: FileReading = { name, format: null, tables: [], prompt: null };
    readings.push(reading);
    const options = { ...shared, ...chosenFor(given), ...chosenFor(name) };
    const project = chosenFor(name)?.format ? undefined : projects.get(name);
    if (skipped) report.on(name).dropped("", `is skipped: ${skipped}.`);
    else if (project) passOver(project, reading, report);
    else
      await readFile(bytes, { reading, options, report, documents }).catch((error) =>
        report.refuse("file", name, error),
      );
  }
  documents.finish();
  checkTotalBehaviors(report);

  const assembled = assemble(report, references);
  const { notice, conversations, invalid, notes } = report;
  const formats = new Set(readings.flatMap(({ format }) => (format ? IMPORT_FORMATS[format] : [])));
  return {
    format: [...formats].join(", "),
    files: readings,
    notice,
    ...assembled,
    conversations,
    invalid,
    notes,
  };
}
