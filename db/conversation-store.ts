import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import type { Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import type { Trace } from "@/lib/domain/trace";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { conversations, turns } from "./schema/conversations";

type ConversationRow = typeof conversations.$inferSelect;
type TurnRow = typeof turns.$inferSelect;

export type ConversationSetup = Pick<
  ConversationRow,
  "id" | "title" | "service_id" | "persona_id" | "author"
>;
export type ConversationSummary = ConversationRow & { turn_count: number };

/** A trace without its two large stages, which are read one turn at a time. */
export type TraceOutline = Omit<Trace, "candidates" | "application">;
export type NewTurn = Omit<TurnRow, "conversation_id" | "created_at">;
export type Turn = Omit<TurnRow, "trace"> & { trace: TraceOutline };
export type Conversation = ConversationRow & { turns: Turn[] };

function missing(): StudioError {
  return new StudioError("not_found", "This conversation does not exist. It may have been deleted.");
}

function findRow(database: Database | Transaction, id: string): ConversationRow | undefined {
  return database.select().from(conversations).where(eq(conversations.id, id)).get();
}

/** Throws unless the conversation has exactly the turns that the caller saw. With none, it need not exist. */
function expectTurns(database: Database | Transaction, id: string, seen: number): void {
  const last = database
    .select({ number: turns.number })
    .from(turns)
    .where(eq(turns.conversation_id, id))
    .orderBy(desc(turns.number))
    .limit(1)
    .get();
  if (!last && seen > 0) throw missing();
  if (last && last.number !== seen) {
    throw new StudioError("conflict", "This conversation went on in another tab. Read it, then try again.");
  }
}

/** Most recently used first. */
export async function listConversations(database: Database, limit: number): Promise<ConversationSummary[]> {
  const turn_count = database.$count(turns, eq(turns.conversation_id, conversations.id));
  return database
    .select({ ...getTableColumns(conversations), turn_count })
    .from(conversations)
    .orderBy(desc(conversations.updated_at))
    .limit(limit)
    .all();
}

export async function readConversation(database: Database, id: string): Promise<Conversation> {
  const row = findRow(database, id);
  if (!row) throw missing();
  const outline = sql`json_remove(${turns.trace}, '$.candidates', '$.application')`.mapWith(turns.trace);
  const rows = database
    .select({ ...getTableColumns(turns), trace: outline })
    .from(turns)
    .where(eq(turns.conversation_id, id))
    .orderBy(turns.number)
    .all();
  return { ...row, turns: rows };
}

/** The conversation that a caller who saw `seen` turns goes on with, or nothing if it is about to begin. */
export async function resumeConversation(
  database: Database,
  id: string,
  seen: number,
): Promise<Conversation | undefined> {
  expectTurns(database, id, seen);
  return seen === 0 ? undefined : readConversation(database, id);
}

export async function readTrace(database: Database, id: string, number: number): Promise<Trace> {
  const row = database
    .select({ trace: turns.trace })
    .from(turns)
    .where(and(eq(turns.conversation_id, id), eq(turns.number, number)))
    .get();
  if (!row) throw new StudioError("not_found", `This conversation has no turn ${number}.`);
  return row.trace;
}

/** The first turn creates the conversation, so none is ever empty. Each turn uses up the waiting signals. */
export async function appendTurn(database: Database, setup: ConversationSetup, turn: NewTurn): Promise<void> {
  await write(database, (transaction) => {
    const { id, author, service_id, persona_id } = setup;
    expectTurns(transaction, id, turn.number - 1);
    const now = new Date().toISOString();
    const used = { next_signals: {}, updated_at: now };
    transaction
      .insert(conversations)
      .values({ ...setup, ...used, created_at: now })
      .onConflictDoUpdate({ target: conversations.id, set: used })
      .run();
    transaction
      .insert(turns)
      .values({ ...turn, conversation_id: id, created_at: now })
      .run();
    if (turn.number > 1) return;
    appendAudit(transaction, {
      actor: author,
      action: "created",
      subject_kind: "conversation",
      subject_id: id,
      before: null,
      after: { service_id, persona_id },
    });
  });
}

/** Only the last turn's reply can change: later turns were matched against the earlier ones. */
export async function saveReply(
  database: Database,
  id: string,
  number: number,
  reply: Turn["reply"],
): Promise<void> {
  await write(database, (transaction) => {
    expectTurns(transaction, id, number);
    transaction
      .update(turns)
      .set({ reply })
      .where(and(eq(turns.conversation_id, id), eq(turns.number, number)))
      .run();
  });
}

export async function saveNextSignals(
  database: Database,
  id: string,
  seen: number,
  signals: Signals,
): Promise<void> {
  await write(database, (transaction) => {
    expectTurns(transaction, id, seen);
    transaction.update(conversations).set({ next_signals: signals }).where(eq(conversations.id, id)).run();
  });
}

export async function deleteConversation(database: Database, id: string, actor: string): Promise<void> {
  await write(database, (transaction) => {
    const row = findRow(transaction, id);
    if (!row) throw missing();
    transaction.delete(conversations).where(eq(conversations.id, id)).run();
    appendAudit(transaction, {
      actor,
      action: "deleted",
      subject_kind: "conversation",
      subject_id: id,
      before: { service_id: row.service_id, persona_id: row.persona_id },
      after: null,
    });
  });
}
