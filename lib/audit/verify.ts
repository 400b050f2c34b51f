import { setImmediate as yieldToRequests } from "node:timers/promises";
import { z } from "zod";
import { auditRowsAfter, lastAuditSequence, releaseRow, versionRowsAfter } from "@/db/audit-queries";
import { auditHash } from "@/db/audit-store";
import type { Database } from "@/db/database";
import { liveNumber } from "@/db/release-store";
import { workspaceRevision } from "@/db/version-store";
import { contentHash } from "@/lib/domain/content-hash";
import { RELEASED_LISTS, type ReleasedList } from "@/lib/domain/release";
import { releaseHash } from "@/lib/domain/release-hash";
import type { Studio } from "@/lib/studio/studio";

export interface Verification {
  ok: boolean;
  entries: number;
  /** The last entry. Kept somewhere else, it shows later that the log was not rewritten from the start. */
  head: { sequence: number; hash: string } | null;
  /** The first few, each with its place. */
  problems: string[];
}

const BATCH = 1_000;
const MOST_PROBLEMS = 20;

const recordedSchema = z.object({ hash: z.string(), version: z.int().optional() });

async function* upTo<Row extends { sequence: number }>(
  last: number,
  read: (after: number, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row> {
  let rows = await read(0, BATCH);
  while (rows.length > 0) {
    yield* rows.filter(({ sequence }) => sequence <= last);
    await yieldToRequests();
    rows = await read(rows.at(-1)?.sequence ?? last, BATCH);
  }
}

function placeOf(kind: string, id: string, version?: number): string {
  return version === undefined
    ? `${kind} ${id}`
    : `version ${version} of the ${kind.replace("_", " ")} "${id}"`;
}

/** Works a release's hash out again, from the hashes of the versions that it lists. */
async function rehash(
  database: Database,
  number: number,
  hashes: ReadonlyMap<string, string>,
): Promise<string | undefined> {
  const row = await releaseRow(database, number);
  if (!row) return undefined;
  const listed = (list: ReleasedList): { id: string; hash: string }[] =>
    row.manifest[list].map(({ id, version }) => ({
      id,
      hash: hashes.get(placeOf(list.slice(0, -1), id, version)) ?? "",
    }));
  const lists = Object.fromEntries(RELEASED_LISTS.map((list) => [list, listed(list)]));
  return releaseHash({ ...(lists as Record<ReleasedList, ReturnType<typeof listed>>), models: row.models });
}

/** Follows the chain, then holds every stored version and release against what the log recorded for it. */
export async function verifyAudit({ database }: Studio): Promise<Verification> {
  // Read in this order, so that all that is checked was logged by then.
  const lastRelease = await liveNumber(database);
  const lastVersion = await workspaceRevision(database);
  const lastEntry = await lastAuditSequence(database);
  const problems: string[] = [];
  const recorded = new Map<string, string>();
  let head = { sequence: 0, hash: "" };
  let entries = 0;

  for await (const { sequence, hash, ...row } of upTo(lastEntry, (...page) =>
    auditRowsAfter(database, ...page),
  )) {
    if (sequence !== head.sequence + 1) problems.push(`An entry before entry ${sequence} is missing.`);
    else if (hash !== auditHash(row, head.hash || undefined))
      problems.push(`Entry ${sequence} does not match its hash.`);
    const after = recordedSchema.safeParse(row.after).data;
    if (after && ["created", "updated", "published"].includes(row.action)) {
      recorded.set(placeOf(row.subject_kind, row.subject_id, after.version), after.hash);
    }
    head = { sequence, hash };
    entries++;
  }
  if (head.sequence < lastEntry) problems.push(`The entries after entry ${head.sequence} are missing.`);

  const hashes = new Map<string, string>();
  for await (const { kind, id, version, content } of upTo(lastVersion, (...page) =>
    versionRowsAfter(database, ...page),
  )) {
    const place = placeOf(kind, id, version);
    hashes.set(place, contentHash(Object(content)));
    if (hashes.get(place) !== recorded.get(place)) problems.push(`The log does not match ${place}.`);
  }
  for (let number = 1; number <= lastRelease; number++) {
    const place = placeOf("release", String(number));
    const hash = await rehash(database, number, hashes);
    if (!hash || hash !== recorded.get(place)) problems.push(`The log does not match ${place}.`);
    await yieldToRequests();
  }
  return {
    ok: problems.length === 0,
    entries,
    head: entries > 0 ? head : null,
    problems: problems.slice(0, MOST_PROBLEMS),
  };
}
