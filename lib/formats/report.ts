import type { z } from "zod";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { LIMITS } from "@/lib/domain/limits";
import { FileError, invalidFile } from "./file-problem";
import type { ImportNote, Invalid, ItemKind } from "./import-result";
import { type Document, fieldOf, fileOf, hasAny, withValue } from "./syntax/document";
import { validate } from "./syntax/validate";

/** Notes on one item, or on a file. A message continues the field's name, as in "is left out". */
export type Notes = Record<ImportNote["effect"], (field: string, message: string) => void>;

export const NO_COUNTERPART = "has no counterpart here, and is left out.";

export function nameIn({ value }: Document): string | null {
  const name = fieldOf(value, "name");
  return typeof name === "string" || typeof name === "number" ? String(name).trim() : null;
}

export function checkBehaviorCount(count: number, file: string): void {
  if (count <= LIMITS.behaviorsPerImport) return;
  const limit = LIMITS.behaviorsPerImport.toLocaleString("en");
  throw invalidFile(file, [{ message: `holds more than ${limit} behaviors. Import them in parts.` }]);
}

/** Other tools' records are given a priority and a status even if they have none. */
function assumedFor({ value }: Document): string[] {
  const isRanked = hasAny(value, "priority", "tags");
  return [
    ...(isRanked ? [] : ["tags.priority"]),
    ...(hasAny(value, "is_active", "enabled") ? [] : ["is_active"]),
  ];
}

/** What the readers of one import find. Each reader turns its format into entries of a workspace file. */
export class Report {
  notice = "";
  /** Not yet validated. */
  readonly entries: { kind: ItemKind | "test_sets"; document: Document }[] = [];
  readonly conversations: LabelledConversation[] = [];
  readonly invalid: Invalid[] = [];
  private readonly refusedFormats = new Map<string, string>();
  private readonly grouped = new Map<string, Omit<ImportNote, "items"> & { items: Set<string> }>();

  /** The same note on many items is given once. */
  get notes(): ImportNote[] {
    return [...this.grouped.values()].map((note) => ({ ...note, items: [...note.items] }));
  }

  on(file: string, item: string | null = null): Notes {
    const add = (effect: ImportNote["effect"], field: string, message: string): void => {
      const key = JSON.stringify([file, field, message]);
      const note = this.grouped.get(key) ?? { effect, file, field, message, items: new Set<string>() };
      this.grouped.set(key, note);
      if (item) note.items.add(item);
    };
    return {
      dropped: (field, message) => add("dropped", field, message),
      changed: (field, message) => add("changed", field, message),
    };
  }

  add(kind: ItemKind | "test_sets", document: Document): void {
    this.entries.push({ kind, document });
  }

  /** Records a failure to read one thing, so that the rest can go on. */
  attempt<Value>(kind: Invalid["kind"], name: string | null, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.refuse(kind, name, error);
      return undefined;
    }
  }

  refuse(kind: Invalid["kind"], name: string | null, error: unknown): void {
    if (!(error instanceof FileError)) throw error;
    this.invalid.push({ kind, name, problems: [...error.problems] });
  }

  /** A format that cannot be read is named once, at the first of its files. */
  refuseFormat(file: string, message: string): void {
    const first = this.refusedFormats.get(message);
    if (first === undefined) {
      this.refusedFormats.set(message, file);
      this.refuse("file", file, invalidFile(file, [{ message }]));
    } else if (first !== file)
      this.on(first, file).dropped("", "comes with more files of its format, which are left out too.");
  }

  /** Validates another tool's record. Each field that holds something and is not in `schema` gets a note. */
  foreign<Source>(schema: z.ZodType<Source>, document: Document, name = nameIn(document)): Source {
    const notes = this.on(fileOf(document), name);
    return validate(schema, document, (field) => notes.dropped(field, NO_COUNTERPART));
  }

  translateBehavior<Source>(
    schema: z.ZodType<Source>,
    document: Document,
    toEntry: (source: Source, notes: Notes) => object,
  ): void {
    const name = nameIn(document);
    this.attempt("behaviors", name, () => {
      const entry = toEntry(this.foreign(schema, document), this.on(fileOf(document), name));
      this.add("behaviors", { ...withValue(document, entry), assumed: assumedFor(document) });
    });
  }
}
