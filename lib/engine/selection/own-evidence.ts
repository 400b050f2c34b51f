import type { Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import { type Measurements, type Row, shorten } from "../candidates/measure";
import type { Member } from "../roster";
import { vetoOn, vetoOnMessage } from "./veto";

export interface OwnEvidence {
  /** The pieces that reach the threshold with no veto, best first. */
  passing: Row[];
  /** Why the best piece that reached the threshold was vetoed, if it was. */
  veto: Reason | undefined;
}

/** What a behavior's own triggers and counter-examples make of some pieces. */
export function ownEvidence(
  member: Member,
  threshold: number,
  rows: readonly Row[],
  measured: Measurements,
  strength: (row: Row) => number = (row) => measured.scoreOn(row, member),
): OwnEvidence {
  const over = rows.filter((row) => strength(row) >= threshold).sort((a, b) => strength(b) - strength(a));
  if (over.length === 0) return { passing: [], veto: undefined };
  const messageVeto = vetoOnMessage(member, measured);
  const vetoes = over.map((row) => messageVeto ?? vetoOn(row, member, measured));
  return { passing: over.filter((_, position) => !vetoes[position]), veto: vetoes[0] };
}

export function overThreshold(
  row: Row,
  { member }: PoolEntry,
  threshold: number,
  measured: Measurements,
): Reason {
  return {
    code: "over_threshold",
    score: measured.scoreOn(row, member),
    threshold,
    input: row.input,
    piece: shorten(row.text),
  };
}

/** The reason for a candidate that no piece of the user's message lifted to its threshold. */
export function shortOfThreshold({ score }: PoolEntry, threshold: number): Reason {
  return score >= threshold
    ? { code: "agent_words_only", score, threshold }
    : { code: "under_threshold", score, threshold };
}
