import { and, desc, eq, getTableColumns, gte, inArray, isNull, sql } from "drizzle-orm";
import {
  type Change,
  type ChangeInfo,
  type ItemKey,
  type KeptCase,
  keyOf,
  type ReviewComment,
  type ReviewVerdict,
  SUBJECT_KINDS,
} from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import { type AuditEntry, appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { announce } from "./outbox-store";
import { carriedVerdicts, changeEntries, changes, comments, keptCases, verdicts } from "./schema/changes";
import { versions } from "./schema/versions";

export interface Submission extends Pick<ChangeInfo, "title" | "description"> {
  items: (ItemKey & { name: string })[];
}

type NewVerdict = Omit<ReviewVerdict, "at" | "change">;

function readChangeWithin(database: Database | Transaction, number: number): Change {
  const info = database.select().from(changes).where(eq(changes.number, number)).get();
  if (!info) throw new StudioError("not_found", `There is no change ${number}.`);
  const entries = database.select().from(changeEntries).where(eq(changeEntries.change, number));
  const given = database.select().from(verdicts).where(eq(verdicts.change, number));
  const said = database.select().from(comments).where(eq(comments.change, number));
  return {
    ...info,
    entries: entries.all(),
    verdicts: given.orderBy(verdicts.sequence).all(),
    comments: said.orderBy(comments.sequence).all(),
  };
}

export async function readChange(database: Database, number: number): Promise<Change> {
  return readChangeWithin(database, number);
}

/** Newest first. */
export async function listChanges(database: Database, state: ChangeInfo["state"]): Promise<Change[]> {
  const found = database.select().from(changes).where(eq(changes.state, state)).orderBy(desc(changes.number));
  return found.all().map(({ number }) => readChangeWithin(database, number));
}

export interface DisputedVerdict extends ReviewVerdict {
  /** Of the version that was judged. Null for anything but a behavior. */
  instruction: string | null;
}

/** From every change, even one that a restore undid, all verdicts on the items that were ever objected to. Oldest first. */
export async function disputedVerdicts(database: Database): Promise<DisputedVerdict[]> {
  const instruction = sql<string | null>`(
    select content ->> '$.action.instruction' from ${versions} as item
    where verdicts.kind = 'behaviors' and item.kind = 'behavior'
      and item.id = verdicts.id and item.version = verdicts.version
  )`;
  const disputed = sql`select kind, id from ${verdicts} where decision != 'approved'
    union select kind, id from ${carriedVerdicts}`;
  const all = database
    .select({ ...getTableColumns(verdicts), instruction })
    .from(verdicts)
    .where(sql`(kind, id) in (${disputed})`)
    .orderBy(verdicts.sequence)
    .all();
  // Not a sort, so that a clock that was set back cannot reorder this database's own.
  for (const carried of database.select().from(carriedVerdicts).orderBy(carriedVerdicts.sequence).all())
    all.splice(all.findLastIndex(({ at }) => at <= carried.at) + 1, 0, carried);
  return all;
}

export async function listKeptCases(database: Database): Promise<KeptCase[]> {
  return database.select().from(keptCases).all();
}

function holdersWithin(database: Database | Transaction): Map<string, number> {
  const waiting = database
    .select({ kind: changeEntries.kind, id: changeEntries.id, number: changes.number })
    .from(changeEntries)
    .innerJoin(changes, eq(changes.number, changeEntries.change))
    .where(and(eq(changes.state, "open"), isNull(changeEntries.released_in)));
  return new Map(waiting.all().map((entry) => [keyOf(entry), entry.number]));
}

/** For each item that waits in an open change, by `keyOf`, the number of that change. */
export async function changeHolders(database: Database): Promise<Map<string, number>> {
  return holdersWithin(database);
}

/** Moves the revision on, which a gate that is still testing will notice. */
export function reviseOpenChange(
  transaction: Transaction,
  number: number,
  fields: Partial<Pick<ChangeInfo, "title" | "description" | "state">> = {},
): Change {
  const before = readChangeWithin(transaction, number);
  if (before.state !== "open")
    throw new StudioError("conflict", `Change ${number} has been ${before.state}.`);
  transaction
    .update(changes)
    .set({ ...fields, revision: sql`${changes.revision} + 1` })
    .where(eq(changes.number, number))
    .run();
  return before;
}

function audit(
  transaction: Transaction,
  number: number,
  entry: Omit<AuditEntry, "subject_kind" | "subject_id">,
): void {
  appendAudit(transaction, { ...entry, subject_kind: "change", subject_id: String(number) });
}

function outline(title: string, items: readonly ItemKey[]): object {
  return { title, items: items.map(keyOf) };
}

/** An item waits in one change at a time, so that it has one verdict. */
function fill(transaction: Transaction, change: number, items: Submission["items"]): void {
  const waiting = and(eq(changeEntries.change, change), isNull(changeEntries.released_in));
  transaction.delete(changeEntries).where(waiting).run();
  const holders = holdersWithin(transaction);
  for (const { kind, id, name } of items) {
    const holder = holders.get(keyOf({ kind, id }));
    if (holder) throw new StudioError("conflict", `"${name}" is already in change ${holder}.`);
    if (transaction.insert(changeEntries).values({ change, kind, id }).onConflictDoNothing().run().changes)
      continue;
    throw new StudioError("conflict", `This change has shipped "${name}". Submit its new draft in another.`);
  }
}

export async function createChange(database: Database, given: Submission, author: string): Promise<number> {
  return write(database, (transaction) => {
    const { title, description, items } = given;
    const { number } = transaction
      .insert(changes)
      .values({
        title,
        description,
        author,
        state: "open",
        revision: 0,
        created_at: new Date().toISOString(),
      })
      .returning()
      .get();
    fill(transaction, number, items);
    audit(transaction, number, {
      actor: author,
      action: "submitted",
      before: null,
      after: outline(title, items),
    });
    announce(transaction, "change.submitted", {
      change: number,
      title,
      author,
      items: items.map(({ kind, id }) => ({ kind, id })),
    });
    return number;
  });
}

/** Replaces the title, the description and the items that have not shipped. */
export async function updateChange(
  database: Database,
  number: number,
  { items, ...words }: Submission,
  cases: { kept: readonly KeptCase[]; dropped: readonly string[] },
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const { title, entries } = reviseOpenChange(transaction, number, words);
    fill(transaction, number, items);
    transaction
      .delete(keptCases)
      .where(inArray(keptCases.scenario_id, [...cases.dropped]))
      .run();
    for (const kept of cases.kept) transaction.insert(keptCases).values(kept).onConflictDoNothing().run();
    const waiting = entries.filter(({ released_in }) => released_in === null);
    const [before, after] = [outline(title, waiting), outline(words.title, items)];
    audit(transaction, number, { actor, action: "updated", before, after });
  });
}

/** It leaves the revision alone, since nothing that the gate reads has moved. */
export async function setReviewer(
  database: Database,
  number: number,
  reviewer: string | null,
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const before = readChangeWithin(transaction, number);
    if (before.state !== "open")
      throw new StudioError("conflict", `Change ${number} has been ${before.state}.`);
    if (before.reviewer === reviewer) return;
    transaction.update(changes).set({ reviewer }).where(eq(changes.number, number)).run();
    audit(transaction, number, {
      actor,
      action: "updated",
      before: { reviewer: before.reviewer },
      after: { reviewer },
    });
  });
}

export async function closeChange(
  database: Database,
  number: number,
  reason: string,
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const { title, state } = reviseOpenChange(transaction, number, { state: "withdrawn" });
    const after = { title, state: "withdrawn", reason };
    audit(transaction, number, { actor, action: "withdrawn", before: { title, state }, after });
  });
}

/** The last word on the item is this very one, as when a request is sent twice. */
function isRepeat(transaction: Transaction, change: number, verdict: NewVerdict): boolean {
  const { kind, id } = verdict;
  const last = transaction
    .select()
    .from(verdicts)
    .where(and(eq(verdicts.kind, kind), eq(verdicts.id, id)))
    .orderBy(desc(verdicts.sequence))
    .limit(1)
    .get();
  if (last?.change !== change) return false;
  const since = and(
    eq(carriedVerdicts.kind, kind),
    eq(carriedVerdicts.id, id),
    gte(carriedVerdicts.at, last.at),
  );
  const fields = ["reviewer", "basis", "decision", "reason"] as const;
  return (
    fields.every((field) => last[field] === verdict[field]) &&
    !transaction.select().from(carriedVerdicts).where(since).get()
  );
}

/** All of them or none. */
export async function addVerdicts(
  database: Database,
  change: number,
  sent: readonly NewVerdict[],
): Promise<void> {
  await write(database, (transaction) => {
    const given = sent.filter((verdict) => !isRepeat(transaction, change, verdict));
    if (given.length === 0) return;
    const { title } = reviseOpenChange(transaction, change);
    const at = new Date().toISOString();
    for (const verdict of given) {
      const { kind, id, version, hash, decision, reason, reviewer, self_approved } = verdict;
      transaction
        .insert(verdicts)
        .values({ ...verdict, change, at })
        .run();
      appendAudit(transaction, {
        actor: reviewer,
        action: decision,
        subject_kind: SUBJECT_KINDS[kind],
        subject_id: id,
        before: null,
        after: { change, version, hash, reason, self_approved },
      });
    }
    const announced = given.map(({ kind, id, decision, reviewer }) => ({ kind, id, decision, reviewer }));
    announce(transaction, "change.reviewed", { change, title, verdicts: announced });
  });
}

export async function addComment(
  database: Database,
  change: number,
  comment: Omit<ReviewComment, "at">,
): Promise<void> {
  await write(database, (transaction) => {
    const { author, item, field } = comment;
    transaction
      .insert(comments)
      .values({ ...comment, change, at: new Date().toISOString() })
      .run();
    audit(transaction, change, { actor: author, action: "commented", before: null, after: { item, field } });
  });
}
