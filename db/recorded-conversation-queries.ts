import { and, count, countDistinct, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import { isSimulated } from "@/lib/domain/decision";
import type { Database } from "./database";
import { conversations } from "./schema/conversations";
import { decisions } from "./schema/decisions";
import { escalations } from "./schema/escalations";
import { tests } from "./schema/tests";

/** Two services can use one id for different conversations. */
export interface RecordedConversation {
  conversation_id: string;
  traffics: readonly string[];
  service_id?: string;
  /** Only what is from before this instant. */
  until?: string;
}

export function decisionsOf({
  conversation_id,
  traffics,
  service_id,
  until,
}: RecordedConversation): SQL | undefined {
  return and(
    eq(decisions.conversation_id, conversation_id),
    inArray(decisions.traffic, traffics),
    service_id ? eq(decisions.service_id, service_id) : undefined,
    until ? lt(decisions.at, until) : undefined,
  );
}

export function escalationsOf({ conversation_id, service_id, until }: RecordedConversation): SQL | undefined {
  return and(
    eq(escalations.conversation_id, conversation_id),
    service_id ? eq(escalations.service_id, service_id) : undefined,
    until ? lt(escalations.at, until) : undefined,
  );
}

export function testsOf({ conversation_id, service_id, until }: RecordedConversation): SQL | undefined {
  return and(
    eq(sql`${tests.content} ->> '$.said_in.conversation_id'`, conversation_id),
    service_id ? eq(tests.service_id, service_id) : undefined,
    until ? lt(sql`${tests.content} ->> '$.said_in.at'`, until) : undefined,
  );
}

/** What is kept of a conversation on one service. */
export interface Holdings {
  service_id: string;
  decisions: number;
  escalations: number;
  /** Those of the escalations that nobody has acknowledged. */
  open_escalations: number;
  /** In the playground. */
  copies: number;
  tests: number;
}

export async function countHoldings(database: Database, which: RecordedConversation): Promise<Holdings[]> {
  const turns = database
    .select({
      service_id: decisions.service_id,
      decisions: countDistinct(decisions.id),
      copies: count(conversations.id),
    })
    .from(decisions)
    .leftJoin(conversations, eq(conversations.decision_id, decisions.id))
    .where(decisionsOf(which))
    .groupBy(decisions.service_id)
    .all();
  const isBatch = which.traffics.some(isSimulated);
  const raised = isBatch
    ? []
    : database
        .select({
          service_id: escalations.service_id,
          escalations: count(),
          answered: count(escalations.acknowledged_at),
        })
        .from(escalations)
        .where(escalationsOf(which))
        .groupBy(escalations.service_id)
        .all();
  const kept = isBatch
    ? []
    : database
        .select({ service_id: tests.service_id, tests: count() })
        .from(tests)
        .where(testsOf(which))
        .groupBy(tests.service_id)
        .all();
  return [...new Set([...turns, ...raised, ...kept].map(({ service_id }) => service_id))].map(
    (service_id) => {
      const { decisions = 0, copies = 0 } = turns.find((row) => row.service_id === service_id) ?? {};
      const { escalations = 0, answered = 0 } = raised.find((row) => row.service_id === service_id) ?? {};
      const { tests = 0 } = kept.find((row) => row.service_id === service_id) ?? {};
      return { service_id, decisions, escalations, open_escalations: escalations - answered, copies, tests };
    },
  );
}
