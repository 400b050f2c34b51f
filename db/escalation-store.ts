import { and, count, desc, eq, gte, inArray, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import { withoutText } from "@/lib/domain/hand-off";
import type { InboxEntry, InboxFolder } from "@/lib/domain/inbox";
import { keyIn, type Page, type PageQuery, pageFrom, sequenceKey } from "@/lib/domain/paging";
import { isSameTarget } from "@/lib/domain/webhook";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { enqueue } from "./outbox-store";
import { escalationsOf, type RecordedConversation } from "./recorded-conversation-queries";
import { escalations } from "./schema/escalations";
import { deliveries } from "./schema/webhooks";
import { listWebhooksWithin } from "./webhook-store";

export type NewEntry = Omit<InboxEntry, "delivered_at" | "acknowledged_at" | "acknowledged_by" | "needed">;

/** Keeps it, and queues `body` for its target's webhooks. An id that is already kept changes nothing. */
export async function addEscalation(database: Database, entry: NewEntry, body: string): Promise<void> {
  const { id, service_id, target, destination } = entry;
  await write(database, (transaction) => {
    const row = { ...entry, delivered_at: destination === "inbox" ? new Date().toISOString() : null };
    const { changes } = transaction.insert(escalations).values(row).onConflictDoNothing().run();
    if (changes === 0 || destination !== "webhook" || target === null) return;
    for (const webhook of listWebhooksWithin(transaction)) {
      if (!webhook.targets.some((served) => isSameTarget(served, { service_id, target }))) continue;
      enqueue(transaction, webhook.id, { event: "escalation.raised", body, escalation_id: id });
    }
  });
}

function readWithin(database: Database | Transaction, id: string): InboxEntry {
  const entry = database.select().from(escalations).where(eq(escalations.id, id)).get();
  if (!entry) throw new StudioError("not_found", `There is no escalation "${id}".`);
  return entry;
}

export async function readEscalation(database: Database, id: string): Promise<InboxEntry> {
  return readWithin(database, id);
}

const isOpen = isNull(escalations.acknowledged_at);
const FOLDERS: Record<InboxFolder, SQL | undefined> = {
  waiting: and(isOpen, or(eq(escalations.destination, "inbox"), isNull(escalations.delivered_at))),
  sent: and(isOpen, eq(escalations.destination, "webhook"), isNotNull(escalations.delivered_at)),
  acknowledged: isNotNull(escalations.acknowledged_at),
};

export type InboxRow = Omit<InboxEntry, "summary">;

/** The last to arrive comes first. */
export async function listEscalations(
  database: Database,
  { folder, cursor, limit }: PageQuery & { folder: InboxFolder },
): Promise<Page<InboxRow>> {
  const before = keyIn(cursor, sequenceKey);
  const rows = database
    .select()
    .from(escalations)
    .where(and(FOLDERS[folder], before === undefined ? undefined : lt(escalations.sequence, before)))
    .orderBy(desc(escalations.sequence))
    .limit(limit + 1)
    .all();
  const entries = rows.map(({ summary: _, ...entry }) => entry);
  return pageFrom(entries, limit, ({ sequence }) => sequence);
}

export async function countWaiting(database: Database): Promise<number> {
  return database.select({ count: count() }).from(escalations).where(FOLDERS.waiting).get()?.count ?? 0;
}

/** The first person to answer stays the one who acknowledged it. Without `needed`, that mark stays as it is. */
export async function answerEscalation(
  database: Database,
  id: string,
  answer: { needed?: boolean | null },
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    const { acknowledged_at, acknowledged_by, needed } = readWithin(transaction, id);
    const before = { acknowledged_at, acknowledged_by, needed };
    const after = {
      acknowledged_at: acknowledged_at ?? new Date().toISOString(),
      acknowledged_by: acknowledged_by ?? actor,
      needed: answer.needed === undefined ? needed : answer.needed,
    };
    if (acknowledged_at && after.needed === needed) return;
    transaction.update(escalations).set(after).where(eq(escalations.id, id)).run();
    const subject = { subject_kind: "escalation", subject_id: id };
    appendAudit(transaction, { actor, action: "updated", ...subject, before, after });
  });
}

export interface EscalationCount {
  service_id: string;
  /** Null for those that no behavior raised. */
  behavior_id: string | null;
  raised: number;
  delivered: number;
  acknowledged: number;
  /** The rest of `raised` are not marked. */
  needed: number;
  not_needed: number;
}

/** One row for each service and behavior. `from` is inclusive and `to` is not; both are in ISO 8601. */
export async function countEscalations(
  database: Database,
  { serviceId, from, to }: { serviceId?: string; from?: string; to?: string } = {},
): Promise<EscalationCount[]> {
  const { service_id, behavior_id, at, needed } = escalations;
  return database
    .select({
      service_id,
      behavior_id,
      raised: count(),
      delivered: count(escalations.delivered_at),
      acknowledged: count(escalations.acknowledged_at),
      needed: sql<number>`count(*) filter (where ${needed})`,
      not_needed: sql<number>`count(*) filter (where not ${needed})`,
    })
    .from(escalations)
    .where(
      and(
        serviceId ? eq(service_id, serviceId) : undefined,
        from ? gte(at, from) : undefined,
        to ? lt(at, to) : undefined,
      ),
    )
    .groupBy(service_id, behavior_id)
    .all();
}

/** The columns that lead to a person. A database that an older version set aside lacks some. */
function identifiersIn({ $client }: Database): ("conversation_id" | "user" | "turn_id")[] {
  const present = $client.prepare("select name from pragma_table_info('escalations')").pluck().all();
  return (["conversation_id", "user", "turn_id"] as const).filter((name) => present.includes(name));
}

/**
 * Erases the text and the deliveries of those raised before an instant, and their identifiers unless someone may
 * still need them to answer. The rest stays, for the counts. Gives how many rows changed.
 */
export async function expireEscalations(database: Database, before: string): Promise<number> {
  const { id, at, summary, acknowledged_at } = escalations;
  const identifiers = identifiersIn(database);
  const isNamed = or(...identifiers.map((name) => isNotNull(escalations[name])));
  const isOld = lt(at, before);
  // Every turn has a message, so a summary with none has no other text either.
  const hasText = sql`json_array_length(${summary}, '$.messages') > 0`;
  const isSettled = or(FOLDERS.sent, lt(acknowledged_at, before));
  return write(database, (transaction) => {
    const worded = transaction.select({ id, summary }).from(escalations).where(and(isOld, hasText)).all();
    for (const row of worded) {
      transaction
        .update(escalations)
        .set({ summary: withoutText(row.summary) })
        .where(eq(id, row.id))
        .run();
    }
    const old = transaction.select({ id }).from(escalations).where(isOld);
    const unsent = transaction.delete(deliveries).where(inArray(deliveries.escalation_id, old)).run();
    const unnamed = transaction
      .update(escalations)
      .set(Object.fromEntries(identifiers.map((name) => [name, null])))
      .where(and(isOld, isSettled, isNamed))
      .run();
    return worded.length + unsent.changes + unnamed.changes;
  });
}

/** With their deliveries, sent or not. Gives how many there were. */
export async function deleteEscalationsOf(
  database: Database,
  which: RecordedConversation,
  actor: string,
): Promise<number> {
  return write(database, (transaction) => {
    const gone = transaction
      .delete(escalations)
      .where(escalationsOf(which))
      .returning({ id: escalations.id })
      .all();
    for (const { id } of gone) {
      const subject = { subject_kind: "escalation", subject_id: id };
      appendAudit(transaction, { actor, action: "deleted", ...subject, before: null, after: null });
    }
    return gone.length;
  });
}
