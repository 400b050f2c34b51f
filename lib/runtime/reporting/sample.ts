import { sha256 } from "@/lib/domain/content-hash";
import { appliedIn, type DecisionRecord, unsureOf, wasCorrected } from "@/lib/domain/decision";
import type { LiveTurn } from "@/lib/runtime/host";
import { hasEscalated, toRecord } from "./to-record";

function isOrdinary({ trace }: LiveTurn, record: DecisionRecord): boolean {
  return (
    !hasEscalated(trace) &&
    unsureOf(record).length === 0 &&
    !appliedIn(record).some(({ override, safeguard }) => override || safeguard) &&
    !record.behaviors.some(({ near_miss }) => near_miss) &&
    record.degraded === null &&
    !wasCorrected(record)
  );
}

/** What the studio is sent of a turn. It goes by conversation, so that every replica samples the same ones, whole. */
export function sampled(turn: LiveTurn, oneIn: number): DecisionRecord | undefined {
  const record = toRecord(turn);
  if (oneIn === 1) return record;
  const conversation = turn.conversation_id ?? turn.placement?.conversation ?? turn.id;
  const isDrawn = Number.parseInt(sha256(`sample ${conversation}`).slice(0, 12), 16) % oneIn === 0;
  if (isOrdinary(turn, record)) return isDrawn ? { ...record, weight: oneIn } : undefined;
  // A rollout that also counted the conversations in which something stood out would overstate its rates.
  return isDrawn ? record : { ...record, rollout: record.rollout && null };
}
