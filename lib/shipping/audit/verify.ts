import { setImmediate as yieldToRequests } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  type AuditRow,
  auditRowsAfter,
  lastRows,
  type ReleaseRow,
  releaseRow,
  verdictRowsAfter,
  versionRowsAfter,
} from "@/db/audit-queries";
import { auditHash } from "@/db/audit-store";
import type { Database } from "@/db/database";
import { withdrawnVersions } from "@/db/release-store";
import { DECISIONS, SUBJECT_KINDS } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { RELEASED_LISTS, type ReleasedList } from "@/lib/domain/release";
import { releaseHash } from "@/lib/domain/release-hash";
import type { Stores } from "@/lib/workspace/stores";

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

/** A row and its entry are written in one transaction, each with its own reading of the clock. */
const MOST_MS_APART = 60_000;

const recordedSchema = z.looseObject({ hash: z.string(), version: z.int().optional() });
const VERSIONED = RELEASED_LISTS.map((list) => list.slice(0, -1));

/** What an entry recorded of a row, with its `author` and time. */
type Recorded = z.infer<typeof recordedSchema> & { author: string; at: string };

interface Log {
  head: { sequence: number; hash: string };
  entries: number;
  /** Versions and releases, by place. Each is taken out when its row is found. */
  rows: Map<string, Recorded>;
  /** Oldest first. */
  verdicts: (Recorded & { subject: string; decision: string })[];
  withdrawals: { place: string; hash: string }[];
}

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

function note(
  log: Log,
  { at, actor, action, subject_kind, subject_id, after }: Omit<AuditRow, "hash" | "sequence">,
): void {
  const fields = recordedSchema.safeParse(after).data;
  if (!fields) return;
  const recorded = { ...fields, author: actor, at };
  const place = placeOf(subject_kind, subject_id, fields.version);
  if (DECISIONS.some((decision) => decision === action))
    log.verdicts.push({ ...recorded, subject: place, decision: action });
  else if (action === "withdrawn") log.withdrawals.push({ place, hash: fields.hash });
  else if (action === "published" || VERSIONED.includes(subject_kind)) log.rows.set(place, recorded);
}

async function followChain(database: Database, last: number, problems: string[]): Promise<Log> {
  const log: Log = {
    head: { sequence: 0, hash: "" },
    entries: 0,
    rows: new Map(),
    verdicts: [],
    withdrawals: [],
  };
  for await (const { sequence, hash, ...row } of upTo(last, (...page) => auditRowsAfter(database, ...page))) {
    if (sequence !== log.head.sequence + 1) problems.push(`An entry before entry ${sequence} is missing.`);
    else if (hash !== auditHash(row, log.head.hash || undefined))
      problems.push(`Entry ${sequence} does not match its hash.`);
    note(log, row);
    log.head = { sequence, hash };
    log.entries++;
  }
  if (log.head.sequence < last) problems.push(`The entries after entry ${log.head.sequence} are missing.`);
  return log;
}

/** Nothing if the row has the time and all the fields that were recorded. */
function mismatch(
  place: string,
  recorded: Recorded | undefined,
  at: string,
  fields: Record<string, unknown>,
): string[] {
  if (!recorded) return [`The log has no entry for ${place}.`];
  const differing = Object.keys(fields).filter((field) => !isDeepStrictEqual(fields[field], recorded[field]));
  if (!(Math.abs(Date.parse(at) - Date.parse(recorded.at)) <= MOST_MS_APART)) differing.push("time");
  return differing.length > 0 ? [`The log does not match ${place}, in: ${differing.join(", ")}.`] : [];
}

/** A hash that is not the content's matches nothing. */
function hashIfTrue(stored: string, workedOut: string): string | null {
  return stored === workedOut ? stored : null;
}

/** Works a release's hash out again, from the hashes of the versions that it lists. */
function rehash({ manifest, models }: ReleaseRow, hashes: ReadonlyMap<string, string>): string {
  const listed = (list: ReleasedList): { id: string; hash: string }[] =>
    manifest[list].map(({ id, version }) => ({
      id,
      hash: hashes.get(placeOf(list.slice(0, -1), id, version)) ?? "",
    }));
  const lists = Object.fromEntries(RELEASED_LISTS.map((list) => [list, listed(list)]));
  return releaseHash({ ...(lists as Record<ReleasedList, ReturnType<typeof listed>>), models });
}

/** Follows the chain, then holds every version, release, verdict and withdrawal against the log, both ways. */
export async function verifyAudit({ database }: Pick<Stores, "database">): Promise<Verification> {
  const last = await lastRows(database);
  const problems: string[] = [];
  const log = await followChain(database, last.entry, problems);
  function take(place: string): Recorded | undefined {
    const recorded = log.rows.get(place);
    log.rows.delete(place);
    return recorded;
  }

  const hashes = new Map<string, string>();
  for await (const row of upTo(last.version, (...page) => versionRowsAfter(database, ...page))) {
    const place = placeOf(row.kind, row.id, row.version);
    const hash = contentHash(Object(row.content));
    hashes.set(place, hash);
    problems.push(
      ...mismatch(place, take(place), row.created_at, {
        hash: hashIfTrue(row.hash, hash),
        author: row.author,
      }),
    );
  }
  for (let number = 1; number <= last.release; number++) {
    const row = await releaseRow(database, number);
    if (!row) continue;
    const place = placeOf("release", String(number));
    const { manifest: _manifest, created_at, ...fields } = row;
    const recorded = take(place);
    const hash = hashIfTrue(row.hash, rehash(row, hashes));
    // The first engine was not logged.
    problems.push(
      ...mismatch(place, recorded && { engine: 1, ...recorded }, created_at, { ...fields, hash }),
    );
    for (const one of row.exceptions) {
      if (one.kind === "withdrawal")
        log.withdrawals.push({
          ...one.behavior,
          place: placeOf("behavior", one.behavior.id, one.behavior.version),
        });
    }
    await yieldToRequests();
  }
  for (const place of log.rows.keys()) problems.push(`The log has ${place}, which is gone.`);

  let given = 0;
  for await (const row of upTo(last.verdict, (...page) => verdictRowsAfter(database, ...page))) {
    const { change, hash, decision, reason, reviewer: author, self_approved } = row;
    const subject = placeOf(SUBJECT_KINDS[row.kind], row.id, row.version);
    const fields = { subject, change, hash, decision, reason, author, self_approved };
    problems.push(...mismatch(`the verdict on ${subject}`, log.verdicts[row.sequence - 1], row.at, fields));
    given++;
  }
  if (given < log.verdicts.length) problems.push("The log has a verdict that is gone.");

  const barred = new Set((await withdrawnVersions(database)).map(({ hash }) => hash));
  for (const { place, hash } of log.withdrawals) {
    if (!barred.has(hash)) problems.push(`The log has the withdrawal of ${place}, which is gone.`);
  }
  return {
    ok: problems.length === 0,
    entries: log.entries,
    head: log.entries > 0 ? log.head : null,
    problems: [...new Set(problems)].slice(0, MOST_PROBLEMS),
  };
}
