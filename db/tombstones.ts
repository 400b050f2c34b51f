import { z } from "zod";
import type { DecisionRecord } from "@/lib/domain/decision";
import type { AuditEntry } from "./audit-store";
import type { Database } from "./database";
import type { RecordedConversation } from "./recorded-conversation-queries";

// The audit entry of a conversation's deletion is its tombstone: nothing from before `until` may come back.

const KIND = "recorded_conversation";
const ALL = `select actor, subject_id, "before" from audit_log where subject_kind = '${KIND}' and action = 'deleted'`;

const reachSchema = z.object({
  traffics: z.array(z.string()),
  service_id: z.string().optional(),
  until: z.iso.datetime(),
});

interface Row {
  actor: string;
  subject_id: string;
  before: string;
}

export interface Tombstone extends RecordedConversation {
  until: string;
  actor: string;
}

export function tombstoneEntry(
  { conversation_id, traffics, service_id, until = new Date().toISOString() }: RecordedConversation,
  turns: number,
  actor: string,
): AuditEntry {
  const before = { turns, ...(service_id && { service_id }), traffics, until };
  return { actor, action: "deleted", subject_kind: KIND, subject_id: conversation_id, before, after: null };
}

/** An entry of 0.1.0 is none: it does not say whether the conversation was a batch run's or a real one. */
function tombstonesIn(rows: readonly Row[]): Tombstone[] {
  return rows.flatMap(({ actor, subject_id, before }) => {
    const { data } = reachSchema.safeParse(JSON.parse(before));
    return data ? [{ ...data, conversation_id: subject_id, actor }] : [];
  });
}

function listTombstones({ $client }: Database): Tombstone[] {
  return tombstonesIn($client.prepare<[], Row>(ALL).all());
}

export function tombstonesOnlyIn(database: Database, other: Database): Tombstone[] {
  const keyOf = ({ conversation_id, service_id, traffics, until }: Tombstone): string =>
    JSON.stringify([conversation_id, service_id, traffics, until]);
  const known = new Set(listTombstones(other).map(keyOf));
  return listTombstones(database).filter((one) => !known.has(keyOf(one)));
}

type Arrival = Pick<DecisionRecord, "conversation_id" | "service_id" | "traffic" | "at">;

/** Tells whether what arrives is from before its conversation was deleted. Its clock is `lagMs` behind ours. */
export function deletionCheck({ $client }: Database, lagMs: number): (arrival: Arrival) => boolean {
  const its = $client.prepare<[string | null], Row>(`${ALL} and subject_id = ?`);
  return ({ conversation_id, service_id, traffic, at }) =>
    tombstonesIn(its.all(conversation_id)).some(
      (one) =>
        Date.parse(at) + lagMs < Date.parse(one.until) &&
        one.traffics.includes(traffic) &&
        (one.service_id ?? service_id) === service_id,
    );
}
