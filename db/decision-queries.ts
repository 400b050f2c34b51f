import {
  and,
  count,
  desc,
  eq,
  getTableColumns,
  gt,
  gte,
  inArray,
  isNotNull,
  isNull,
  lt,
  type SQL,
  sql,
} from "drizzle-orm";
import { cached } from "@/lib/domain/cache";
import { type DecisionFilter, REAL_TRAFFIC, type StoredDecision } from "@/lib/domain/decision";
import type { AppliedByTurn } from "@/lib/domain/paths";
import type { Scope } from "./daily-counts";
import type { Database } from "./database";
import { activations, decisions, decisionTexts, feedback } from "./schema/decisions";

const { near_miss: _indexed, ...own } = getTableColumns(decisions);
const COLUMNS = { ...own, text: decisionTexts.text, feedback: feedback.rating };

export type DecisionRow = StoredDecision & { sequence: number };
export type Position = Pick<DecisionRow, "at" | "sequence">;

const ONLY: Record<NonNullable<DecisionFilter["only"]>, SQL> = {
  // A literal, or SQLite would not use the partial index.
  near_miss: sql`${decisions.near_miss} = 1`,
  unmatched: isNull(decisions.mode),
  unsure: sql`exists (select 1 from json_each(${decisions.behaviors}) where value ->> 'outcome' = 'unsure')`,
  degraded: isNotNull(decisions.degraded),
  sensitive: sql`(json_array_length(${decisions.enforcement}, '$.sensitive_categories') > 0 or ${decisions.enforcement} ->> '$.permission' = 'audit_only')`,
  helpful: eq(feedback.rating, "helpful"),
  unhelpful: eq(feedback.rating, "unhelpful"),
  corrected: sql`(${decisions.enforcement} ->> '$.corrections.wording_added') + (${decisions.enforcement} ->> '$.corrections.sentences_cut') > 0`,
};

function activationsOf(traffics: readonly string[], behaviorId: string, version?: number): SQL | undefined {
  return and(
    inArray(activations.traffic, traffics),
    eq(activations.behavior_id, behaviorId),
    version === undefined ? undefined : eq(activations.version, version),
  );
}

/** The latest first. */
export async function findDecisions(
  database: Database,
  filter: DecisionFilter,
  { limit, after }: { limit: number; after?: Position },
): Promise<DecisionRow[]> {
  const { traffic, conversation_id, service_id, behavior_id, version, from, to, only } = filter;
  const usual = conversation_id ? REAL_TRAFFIC : ["live"];
  const traffics = traffic ? [traffic] : usual;
  // With a behavior, its activations lead, since their index is already in the order that is wanted.
  const [at, sequence] = behavior_id
    ? [activations.at, activations.decision]
    : [decisions.at, decisions.sequence];
  const all = database.select(COLUMNS).from(decisions).$dynamic();
  if (behavior_id) {
    all.innerJoin(
      activations,
      and(eq(activations.decision, decisions.sequence), activationsOf(traffics, behavior_id, version)),
    );
  }
  return all
    .leftJoin(decisionTexts, eq(decisionTexts.decision, decisions.sequence))
    .leftJoin(feedback, eq(feedback.decision_id, decisions.id))
    .where(
      and(
        inArray(decisions.traffic, traffics),
        conversation_id ? eq(decisions.conversation_id, conversation_id) : undefined,
        service_id ? eq(decisions.service_id, service_id) : undefined,
        from ? gte(at, from) : undefined,
        to ? lt(at, to) : undefined,
        only && ONLY[only],
        after && sql`(${at}, ${sequence}) < (${after.at}, ${after.sequence})`,
      ),
    )
    .orderBy(desc(at), desc(sequence))
    .limit(limit)
    .all();
}

/** The latest first. It starts from the texts, so it is quick where there are none. */
export async function decisionsWithText(
  database: Database,
  { traffic, service_id }: Scope,
  limit: number,
  only?: "unmatched" | "helpful",
): Promise<DecisionRow[]> {
  return database
    .select(COLUMNS)
    .from(decisionTexts)
    .innerJoin(decisions, eq(decisionTexts.decision, decisions.sequence))
    .leftJoin(feedback, eq(feedback.decision_id, decisions.id))
    .where(
      and(eq(decisionTexts.traffic, traffic), eq(decisionTexts.service_id, service_id), only && ONLY[only]),
    )
    .orderBy(desc(decisionTexts.decision))
    .limit(limit)
    .all();
}

export interface TouchedConversation {
  conversation_id: string;
  turns: number;
  first_at: string;
  last_at: string;
}

/** In the order of their ids. Turns that came with no conversation id are in none. */
export async function conversationsTouched(
  database: Database,
  { traffic = "live", behavior_id, version }: { traffic?: string; behavior_id: string; version?: number },
  { limit, after = "" }: { limit: number; after?: string },
): Promise<TouchedConversation[]> {
  return database
    .select({
      conversation_id: sql<string>`${activations.conversation_id}`,
      turns: count(),
      first_at: sql<string>`min(${activations.at})`,
      last_at: sql<string>`max(${activations.at})`,
    })
    .from(activations)
    .where(and(activationsOf([traffic], behavior_id, version), gt(activations.conversation_id, after)))
    .groupBy(activations.conversation_id)
    .orderBy(activations.conversation_id)
    .limit(limit)
    .all();
}

/** Of the conversations among the latest `turns`. A turn that was run twice counts as its later run. */
export async function latestAppliedByTurn(
  database: Database,
  { traffic, service_id }: Scope,
  turns: number,
): Promise<AppliedByTurn[]> {
  const latest = database
    .select({ sequence: decisions.sequence })
    .from(decisions)
    .where(
      and(
        eq(decisions.traffic, traffic),
        eq(decisions.service_id, service_id),
        isNotNull(decisions.conversation_id),
      ),
    )
    .orderBy(desc(decisions.at))
    .limit(turns);
  const { conversation_id, turn, decision, behavior_id } = activations;
  const rows = database
    .select({ conversation_id, turn, decision, behavior_id })
    .from(activations)
    .where(inArray(decision, latest))
    // A turn's rows were written winner first.
    .orderBy(turn, decision, sql`${activations}.rowid`)
    .all();
  const conversations = new Map<string | null, Map<number, { decision: number; ids: string[] }>>();
  for (const row of rows) {
    const byTurn = cached(conversations, row.conversation_id, () => new Map());
    const run = byTurn.get(row.turn);
    const ids = run?.decision === row.decision ? run.ids : [];
    byTurn.set(row.turn, { decision: row.decision, ids: [...ids, row.behavior_id] });
  }
  return [...conversations.values()].map((byTurn) => [...byTurn.values()].map(({ ids }) => ids));
}
