import { stringify } from "safe-stable-stringify";

export type Path = readonly string[];

export interface FieldChange {
  path: Path;
  before: unknown;
  after: unknown;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || stringify(a) === stringify(b);
}

/** The fields that differ. Objects are opened; a list counts as one field. */
export function fieldChanges(before: unknown, after: unknown, path: Path = []): FieldChange[] {
  if (!isRecord(before) || !isRecord(after)) return isSame(before, after) ? [] : [{ path, before, after }];
  const keys = new Set([...Object.keys(after), ...Object.keys(before)]);
  return [...keys].flatMap((key) => fieldChanges(before[key], after[key], [...path, key]));
}

export function valueAt(content: unknown, path: Path): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), content);
}

/** A copy with one field set, or removed if the value is undefined. */
export function withValueAt<Content>(content: Content, [key, ...rest]: Path, value: unknown): Content {
  if (key === undefined) return value as Content;
  const fields = { ...content, [key]: withValueAt(valueAt(content, [key]), rest, value) };
  return Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined)) as Content;
}

export interface Disagreement {
  path: Path;
  yours: unknown;
  theirs: unknown;
  changedBy: "yours" | "theirs" | "both";
  /** For a list of phrases that both changed: the list with what each added, less what each removed. */
  combined?: string[];
}

function isPhraseList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((entry) => typeof entry === "string");
}

function combine(base: unknown, yours: unknown, theirs: unknown): string[] | undefined {
  if (!isPhraseList(base) || !isPhraseList(yours) || !isPhraseList(theirs)) return undefined;
  const removed = new Set(base.filter((entry) => !yours.includes(entry) || !theirs.includes(entry)));
  return [...new Set([...theirs, ...yours])].filter((entry) => !removed.has(entry));
}

/** Where two edits of the same content differ, and which of them moved. */
export function disagreements(base: unknown, yours: unknown, theirs: unknown): Disagreement[] {
  return fieldChanges(theirs, yours).map(({ path, before, after }) => {
    const original = valueAt(base, path);
    const changedBy = isSame(original, before) ? "yours" : isSame(original, after) ? "theirs" : "both";
    const combined = changedBy === "both" ? combine(original, after, before) : undefined;
    return { path, yours: after, theirs: before, changedBy, combined };
  });
}
