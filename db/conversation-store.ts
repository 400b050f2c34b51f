import { and, desc, eq, getTableColumns, lte, sql } from "drizzle-orm";
import type { Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import type { Trace } from "@/lib/domain/trace";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { conversations, turns } from "./schema/conversations";

type ConversationRow = typeof conversations.$inferSelect;
type TurnRow = typeof turns.$inferSelect;

export type ConversationSetup = Omit<ConversationRow, "next_signals" | "created_at" | "updated_at">;
export type ConversationSummary = Omit<ConversationRow, "script" | "opening"> & { turn_count: number };

/** A trace without its two large stages, which are read one turn at a time. */
export type TraceOutline = Omit<Trace, "candidates" | "application">;
export type NewTurn = Omit<TurnRow, "conversation_id" | "created_at" | "mark">;
export type Turn = Omit<TurnRow, "trace"> & { trace: TraceOutline };
export type Conversation = ConversationRow & { turns: Turn[] };

function missing(): StudioError {
  return new StudioError("not_found", "This conversation does not exist. It may have been deleted.");
}

function missingTurn(number: number): StudioError {
  return new StudioError("not_found", `This conversation has no turn ${number}.`);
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
  const { script: _script, opening: _opening, ...columns } = getTableColumns(conversations);
  return database
    .select({ ...columns, turn_count })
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
  return findRow(database, id) && readConversation(database, id);
}

export async function readTrace(database: Database, id: string, number: number): Promise<Trace> {
  const row = database
    .select({ trace: turns.trace })
    .from(turns)
    .where(and(eq(turns.conversation_id, id), eq(turns.number, number)))
    .get();
  if (!row) throw missingTurn(number);
  return row.trace;
}

export function insertConversation(transaction: Transaction, setup: ConversationSetup): void {
  const { id, author, service_id, persona_id } = setup;
  const now = new Date().toISOString();
  transaction
    .insert(conversations)
    .values({ ...setup, next_signals: {}, created_at: now, updated_at: now })
    .run();
  appendAudit(transaction, {
    actor: author,
    action: "created",
    subject_kind: "conversation",
    subject_id: id,
    before: null,
    after: { service_id, persona_id },
  });
}

/** A conversation whose script is yet to be played. It begins with copies of the turns it shares with its origin. */
export async function createConversation(database: Database, setup: ConversationSetup): Promise<void> {
  await write(database, (transaction) => {
    const { id, origin } = setup;
    if (findRow(transaction, id)) throw new StudioError("conflict", "This conversation exists already.");
    insertConversation(transaction, setup);
    if (!origin) return;
    const shared = transaction
      .select()
      .from(turns)
      .where(and(eq(turns.conversation_id, origin.id), lte(turns.number, origin.shared_turns)))
      .all();
    if (shared.length < origin.shared_turns) {
      throw findRow(transaction, origin.id) ? missingTurn(origin.shared_turns) : missing();
    }
    for (const turn of shared)
      transaction
        .insert(turns)
        .values({ ...turn, conversation_id: id })
        .run();
  });
}

/** Creates the conversation if this turn begins it. Uses up the waiting signals, and leaves `setup.script` to play. */
export async function appendTurn(database: Database, setup: ConversationSetup, turn: NewTurn): Promise<void> {
  await write(database, (transaction) => {
    const { id, script } = setup;
    expectTurns(transaction, id, turn.number - 1);
    if (!findRow(transaction, id)) insertConversation(transaction, setup);
    const now = new Date().toISOString();
    transaction
      .update(conversations)
      .set({ script, next_signals: {}, updated_at: now })
      .where(eq(conversations.id, id))
      .run();
    transaction
      .insert(turns)
      .values({ ...turn, conversation_id: id, created_at: now })
      .run();
  });
}

export async function saveMark(
  database: Database,
  id: string,
  number: number,
  mark: Turn["mark"],
): Promise<void> {
  await write(database, (transaction) => {
    const { changes } = transaction
      .update(turns)
      .set({ mark })
      .where(and(eq(turns.conversation_id, id), eq(turns.number, number)))
      .run();
    if (changes === 0) throw missingTurn(number);
  });
}

export async function clearScript(database: Database, id: string): Promise<void> {
  await write(database, (transaction) => {
    transaction.update(conversations).set({ script: [] }).where(eq(conversations.id, id)).run();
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
