import { and, desc, eq, getTableColumns, inArray, isNull, lte, type SQL, sql } from "drizzle-orm";
import { sha256 } from "@/lib/domain/content-hash";
import type { Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { keyIn, type Page, type PageQuery, pageFrom, positionKey } from "@/lib/domain/paging";
import type { Trace } from "@/lib/domain/trace";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { conversations, turns } from "./schema/conversations";
import { decisions } from "./schema/decisions";

type ConversationRow = typeof conversations.$inferSelect;
type TurnRow = typeof turns.$inferSelect;

export type ConversationSetup = Omit<
  ConversationRow,
  "next_signals" | "created_at" | "updated_at" | "decision_id"
>;
export type ConversationSummary = Omit<ConversationRow, "script" | "opening"> & { turn_count: number };

/** A trace without its two large stages, which are read one turn at a time. */
export type TraceOutline = Omit<Trace, "candidates" | "application">;
export type NewTurn = Omit<TurnRow, "conversation_id" | "created_at" | "mark">;
export type Turn = Omit<TurnRow, "trace"> & {
  trace: TraceOutline;
  /** Of the prompt and the tools on offer, which the outline leaves out. */
  prompt_hash: string;
};
export type Conversation = ConversationRow & { turns: Turn[] };

/** What one write left a conversation as. It holds only the turn that was written, so its size stays the same. */
export type Amendment = Omit<Conversation, "script"> & { script_left: number };

/** What a turn builds on: all that was said before it, and the one turn before in full. */
export interface Past {
  said: Pick<Turn, "text" | "reply">[];
  previous: Turn | undefined;
}

function missing(): StudioError {
  return new StudioError("not_found", "This conversation does not exist. It may have been deleted.");
}

function missingTurn(number: number): StudioError {
  return new StudioError("not_found", `This conversation has no turn ${number}.`);
}

function findRow(database: Database | Transaction, id: string): ConversationRow | undefined {
  return database.select().from(conversations).where(eq(conversations.id, id)).get();
}

function rowOf(database: Database | Transaction, id: string): ConversationRow {
  const row = findRow(database, id);
  if (!row) throw missing();
  return row;
}

function isTurn(id: string, number: number): SQL | undefined {
  return and(eq(turns.conversation_id, id), eq(turns.number, number));
}

function isUpTo(id: string, number: number): SQL | undefined {
  return and(eq(turns.conversation_id, id), lte(turns.number, number));
}

function findTurns(database: Database, where: SQL | undefined): Turn[] {
  const outline = sql`json_remove(${turns.trace}, '$.candidates', '$.application')`.mapWith(turns.trace);
  const prompt_hash =
    sql`json_extract(${turns.trace}, '$.application.prompt', '$.application.tools')`.mapWith(sha256);
  return database
    .select({ ...getTableColumns(turns), trace: outline, prompt_hash })
    .from(turns)
    .where(where)
    .orderBy(turns.number)
    .all();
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

/** Most recently used first. Copies of real users' conversations are left out unless asked for. */
export async function listConversations(
  database: Database,
  { limit, cursor }: PageQuery,
  { withReal = false } = {},
): Promise<Page<ConversationSummary>> {
  const [after, sequence] = [keyIn(cursor, positionKey), sql<number>`${conversations}.rowid`];
  const isOlder = after && sql`(${conversations.updated_at}, ${sequence}) < (${after.at}, ${after.sequence})`;
  const turn_count = database.$count(turns, eq(turns.conversation_id, conversations.id));
  const { script: _script, opening: _opening, ...columns } = getTableColumns(conversations);
  const rows = database
    .select({ ...columns, turn_count, sequence })
    .from(conversations)
    .where(and(withReal ? undefined : isNull(conversations.decision_id), isOlder))
    .orderBy(desc(conversations.updated_at), desc(sequence))
    .limit(limit + 1)
    .all();
  return pageFrom(rows, limit, (row) => `${row.updated_at} ${row.sequence}`);
}

export async function readConversation(database: Database, id: string): Promise<Conversation> {
  return { ...rowOf(database, id), turns: findTurns(database, eq(turns.conversation_id, id)) };
}

export type Ownership = Pick<ConversationRow, "id" | "author" | "decision_id">;

/** Of those that exist. */
export async function readOwnership(database: Database, ids: readonly string[]): Promise<Ownership[]> {
  const { id, author, decision_id } = conversations;
  return database
    .select({ id, author, decision_id })
    .from(conversations)
    .where(inArray(id, [...ids]))
    .all();
}

export async function readSetup(database: Database, id: string): Promise<ConversationSetup> {
  return rowOf(database, id);
}

export async function readAmendment(database: Database, id: string, turn?: number): Promise<Amendment> {
  const { script, ...row } = rowOf(database, id);
  return { ...row, script_left: script.length, turns: turn ? findTurns(database, isTurn(id, turn)) : [] };
}

export async function readTurn(database: Database, id: string, number: number): Promise<Turn> {
  const [turn] = findTurns(database, isTurn(id, number));
  if (!turn) throw findRow(database, id) ? missingTurn(number) : missing();
  return turn;
}

/** The first `count` turns. */
export async function readPast(database: Database, id: string, count: number): Promise<Past> {
  const said = database
    .select({ text: turns.text, reply: turns.reply })
    .from(turns)
    .where(isUpTo(id, count))
    .orderBy(turns.number)
    .all();
  return { said, previous: findTurns(database, isTurn(id, count))[0] };
}

/** The conversation that a caller who saw `seen` turns goes on with, or nothing if it is about to begin. */
export async function resumeConversation(
  database: Database,
  id: string,
  seen: number,
): Promise<ConversationRow | undefined> {
  expectTurns(database, id, seen);
  return findRow(database, id);
}

/** The ids of the reruns, branches and sides of comparisons that were made from it, or from one of those. */
export async function findCopies(database: Database, id: string): Promise<string[]> {
  const copies: string[] = [];
  for (let sources = [id]; sources.length > 0; copies.push(...sources)) {
    sources = database
      .select({ id: conversations.id })
      .from(conversations)
      .where(inArray(sql`${conversations.origin} ->> 'id'`, sources))
      .all()
      .map((copy) => copy.id)
      // A deleted conversation's id can be used again, so origins can form a ring.
      .filter((copy) => copy !== id);
  }
  return copies;
}

export async function readTrace(database: Database, id: string, number: number): Promise<Trace> {
  const row = database.select({ trace: turns.trace }).from(turns).where(isTurn(id, number)).get();
  if (!row) throw missingTurn(number);
  return row.trace;
}

export function insertConversation(
  transaction: Transaction,
  setup: ConversationSetup & { decision_id?: string | null },
): void {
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

/** A batch run's turn counts too, since its file is often of real transcripts. */
function realDecision(transaction: Transaction, id: string): string {
  const found = transaction.select({ id: decisions.id }).from(decisions).where(eq(decisions.id, id)).get();
  if (!found)
    throw new StudioError("not_found", "This turn has been deleted, or has passed the retention period.");
  return id;
}

/**
 * A conversation whose script is yet to be played. It begins with copies of the turns it shares with its origin.
 * Made from a real turn, or from a copy of one, it is deleted with that turn.
 */
export async function createConversation(
  database: Database,
  setup: ConversationSetup,
  decisionId?: string,
): Promise<void> {
  await write(database, (transaction) => {
    const { id, origin } = setup;
    if (findRow(transaction, id)) throw new StudioError("conflict", "This conversation exists already.");
    const inherited = origin && rowOf(transaction, origin.id).decision_id;
    const decision_id = inherited ?? (decisionId ? realDecision(transaction, decisionId) : null);
    insertConversation(transaction, { ...setup, decision_id });
    if (!origin) return;
    const shared = transaction.select().from(turns).where(isUpTo(origin.id, origin.shared_turns)).all();
    if (shared.length < origin.shared_turns) throw missingTurn(origin.shared_turns);
    for (const turn of shared)
      transaction
        .insert(turns)
        .values({ ...turn, conversation_id: id })
        .run();
  });
}

/**
 * Creates the conversation only if this turn `begins` it, so that one which was deleted meanwhile stays deleted.
 * Uses up the waiting signals, and leaves `setup.script` to play.
 */
export async function appendTurn(
  database: Database,
  setup: ConversationSetup,
  turn: NewTurn,
  { begins }: { begins: boolean },
): Promise<void> {
  await write(database, (transaction) => {
    const { id, script } = setup;
    expectTurns(transaction, id, turn.number - 1);
    if (!findRow(transaction, id)) {
      if (!begins) throw missing();
      insertConversation(transaction, setup);
    }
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
    const { changes } = transaction.update(turns).set({ mark }).where(isTurn(id, number)).run();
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
    transaction.update(turns).set({ reply }).where(isTurn(id, number)).run();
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

export async function deleteConversations(
  database: Database,
  ids: readonly string[],
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    for (const id of ids) {
      const { service_id, persona_id } = rowOf(transaction, id);
      transaction.delete(conversations).where(eq(conversations.id, id)).run();
      appendAudit(transaction, {
        actor,
        action: "deleted",
        subject_kind: "conversation",
        subject_id: id,
        before: { service_id, persona_id },
        after: null,
      });
    }
  });
}
