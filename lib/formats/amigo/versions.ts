import { groupBy } from "@/lib/domain/group-by";
import type { Report } from "../report";
import { child, children, type Document, fieldOf, isRecord, type Path, withValue } from "../syntax/document";

const VERSION_FIELDS = ["initial_version", "latest_version", "versions"];

export function idIn({ value }: Document, ...keys: string[]): string | undefined {
  const id = keys
    .map((key) => fieldOf(value, key))
    .find((found) => ["string", "number"].includes(typeof found));
  return id === undefined ? undefined : String(id);
}

/** The last of those with the highest number. */
function newest(versions: readonly Document[]): Document | undefined {
  const numberOf = ({ value }: Document): number => Number(fieldOf(value, "version") ?? 0);
  return versions.toSorted((a, b) => numberOf(a) - numberOf(b)).at(-1);
}

/** The versions that a record holds within itself, as a request to create it does. */
export function ownVersions(record: Document): Document[] {
  return VERSION_FIELDS.flatMap((key) =>
    isRecord(fieldOf(record.value, key)) ? [child(record, key)] : children(record, key),
  );
}

/** A record with the fields of its newest version, each of which keeps its own place in its own file. */
export function withNewest(record: Document, versions: readonly Document[], report: Report): Document {
  const version = newest(versions);
  if (!isRecord(record.value)) return record;
  const own = Object.entries(record.value).filter(([key]) => !VERSION_FIELDS.includes(key));
  if (!version || !isRecord(version.value)) return withValue(record, Object.fromEntries(own));
  if (versions.length > 1) {
    const notes = report.on(version.locate([]).file, idIn(record, "name") ?? null);
    notes.dropped("version", "is not the newest in some records. Only the newest version is read.");
  }
  const fields = version.value;
  const holder = ([key]: Path): Document => (key !== undefined && key in fields ? version : record);
  return {
    value: { ...Object.fromEntries(own), ...fields },
    locate: (path) => holder(path).locate(path),
    spellingOf: (path) => holder(path).spellingOf(path),
  };
}

/** A record with no key is a group of its own, under itself. */
export function groupRecords(
  records: readonly Document[],
  keyOf: (record: Document) => string | undefined,
): Map<string | Document, Document[]> {
  return groupBy(records, (record) => keyOf(record) ?? record);
}
