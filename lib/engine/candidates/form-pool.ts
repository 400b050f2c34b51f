import type { Activation } from "@/lib/domain/continuity";
import type { Candidate, CandidatesStage, Miss, Scored } from "@/lib/domain/trace";
import type { Member, Roster } from "../roster";
import { type Measurements, shorten } from "./measure";
import { limitsFor } from "./thresholds";

export interface PoolEntry {
  member: Member;
  score: number;
  floor: number;
  threshold: number;
  admittedBy: Candidate["admitted_by"];
  /** Its latest activation, if that is still carried over. */
  activation: Activation | undefined;
}

/** The best few over the floor, and beside them every safeguard over its own floor and all that is carried over. */
export function formPool(
  roster: Roster,
  measured: Measurements,
  carried: readonly Activation[],
): PoolEntry[] {
  const activations = new Map(carried.map((activation) => [activation.behavior_id, activation]));
  let places = roster.service.content.matching.pool_size;
  const pool: PoolEntry[] = [];
  for (const member of measured.ranking) {
    const activation = activations.get(member.id);
    if (places === 0 && !member.ref.safeguard && !activation) continue;
    const score = measured.score(member);
    const limits = limitsFor(member.content, roster.thresholds, roster.modelId);
    const overFloor = score > 0 && score >= limits.floor;
    const admit = (admittedBy: PoolEntry["admittedBy"]): void => {
      pool.push({ member, score, ...limits, admittedBy, activation });
    };

    if (activation?.held) admit("held");
    else if (overFloor && member.ref.safeguard) admit("safeguard_floor");
    else if (overFloor && places > 0) {
      admit("rank");
      if (!activation) places--;
    } else if (activation) admit("carried_over");
  }
  return pool;
}

/** The pool for the trace, with up to `explain` of the behaviors that stayed out and of those never scored. */
export function describePool(
  roster: Roster,
  measured: Measurements,
  pool: readonly PoolEntry[],
  explain: number,
): Omit<CandidatesStage, "ms"> {
  function scored(member: Member): Scored {
    const limits = limitsFor(member.content, roster.thresholds, roster.modelId);
    return {
      behavior: member.ref,
      score: measured.score(member),
      ...limits,
      evidence: measured.evidence(member),
    };
  }
  const admitted = new Set(pool.map(({ member }) => member));
  const misses = measured.ranking
    .slice(0, explain + pool.length)
    .filter((member) => !admitted.has(member))
    .slice(0, explain)
    .map(scored)
    .map((miss): Miss => ({ ...miss, dropped: miss.score >= miss.floor ? "pool_full" : "below_floor" }));

  return {
    embedding_model: roster.modelId,
    inputs: measured.inputs.map(({ kind, text, pieces }) => ({
      kind,
      text: shorten(text),
      pieces: pieces.length,
    })),
    pool: pool.map(({ member, admittedBy, activation }) => ({
      ...scored(member),
      admitted_by: admittedBy,
      carried: activation !== undefined,
    })),
    misses,
    exclusions: roster.exclusions.slice(0, explain),
    scored: roster.members.length,
    stale_thresholds: roster.staleThresholds,
  };
}
