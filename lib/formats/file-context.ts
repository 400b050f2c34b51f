import type { DocumentReader } from "./document-formats";
import type { FileOptions } from "./import-options";
import type { FileReading } from "./import-result";
import type { Report } from "./report";

export interface FileContext {
  /** Filled in as the file is read, so that it is of use even if reading then fails. */
  reading: FileReading;
  options: FileOptions;
  report: Report;
  documents: DocumentReader;
}
