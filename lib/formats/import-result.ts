import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import type { TestSet } from "@/lib/domain/test-set";
import type { FileProblem, Location } from "./file-problem";
import type { PromptPlan } from "./prompt/sections";
import type { ColumnField } from "./sheets/columns";

export const IMPORT_FORMATS = {
  workspace: "Behavior Studio workspace",
  bundle: "Behavior Studio bundle",
  amigo: "Amigo flat behaviors",
  "amigo-classic": "Amigo behavior sets",
  "amigo-platform": "Amigo platform behaviors",
  "amigo-service": "Amigo agent or context graph",
  cuga: "CUGA policies",
  "semantic-router": "semantic-router routes",
  rasa: "Rasa training data",
  dialogflow: "Dialogflow ES export",
  colang: "NeMo Guardrails Colang 1",
  handbook: "Handbook",
  spreadsheet: "Spreadsheet",
  transcript: "Transcript",
  prompt: "System prompt",
} as const;
export type ImportFormat = keyof typeof IMPORT_FORMATS;

export type ItemKind = Exclude<keyof Workspace, "notice">;
export type ContentOf<Kind extends ItemKind> = Workspace[Kind][number]["content"];

export interface ImportedItem<Content> extends Item<Content> {
  source: Location;
  /** Fields to which the file gives a value, even if that is the default. */
  stated?: readonly string[];
  /** Fields that were filled in where the file says nothing. */
  assumed?: readonly string[];
}
export type ImportedItems = { [Kind in ItemKind]: ImportedItem<ContentOf<Kind>>[] };

export interface ImportedTestSet extends TestSet {
  source: Location;
}

/** An item that was left out, or a whole file that could not be read. */
export interface Invalid {
  kind: ItemKind | "test_sets" | "conversations" | "file";
  /** Null if it has none. */
  name: string | null;
  problems: FileProblem[];
}

/** Something that was not carried over, or that means something else here. */
export interface ImportNote {
  effect: "dropped" | "changed";
  file: string;
  /** As the file names it. Empty for a note on a whole item or file. */
  field: string;
  message: string;
  /** The names of the items that it concerns. Empty for the file as a whole. */
  items: string[];
}

/** How one table was read. Change it with the `columns` option. */
export interface TableMapping {
  sheet: string | null;
  header_row: number;
  columns: { header: string; field: ColumnField | null; samples: string[] }[];
}

export interface FileReading {
  name: string;
  /** Null for a file that was skipped, or refused before it was recognised. */
  format: ImportFormat | null;
  tables: TableMapping[];
  prompt: PromptPlan | null;
}

/** Our own files hold whole items. Any other format holds only some fields. */
export function holdsWholeItems({ format }: Pick<FileReading, "format">): boolean {
  return format === "workspace" || format === "bundle";
}

/** Plain JSON. */
export interface ImportResult {
  /** The names of the formats that were found, in words. */
  format: string;
  files: FileReading[];
  notice: string;
  /** Valid and at version 0. References between them are ids. */
  items: ImportedItems;
  test_sets: ImportedTestSet[];
  conversations: LabelledConversation[];
  invalid: Invalid[];
  notes: ImportNote[];
}
