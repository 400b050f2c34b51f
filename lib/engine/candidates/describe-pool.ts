import { shorten } from "@/lib/domain/display";
import type { CandidatesStage, Miss, Scored } from "@/lib/domain/trace";
import { type Assessment, assess } from "./assess";
import { admission, needingNoPlace, type PoolEntry } from "./form-pool";
import type { ScoredTurn } from "./score-turn";

/** Which of the behaviors outside the pool a trace accounts for: so many of the best, or those with these ids. */
export type Explain = number | readonly string[];

function isAsked(explain: Explain, behavior: { id: string }, rank: number): boolean {
  return typeof explain === "number" ? rank < explain : explain.includes(behavior.id);
}

function scored(assessed: Assessment, { scores }: ScoredTurn): Scored {
  const { member, score, floor, threshold, hits, conditions } = assessed;
  const evidence = member.content.conversation_triggers.length > 0 ? scores.evidence(member) : [];
  return { behavior: member.ref, score, floor, threshold, evidence, hits, conditions };
}

function wasBarred(assessed: Assessment): boolean {
  return assessed.bar !== undefined && admission(assessed, true) !== undefined;
}

/** Those asked for, and any behavior that would have got in some other way but for a bar. */
function describeMisses(turn: ScoredTurn, pool: readonly PoolEntry[], explain: Explain): Miss[] {
  const admitted = new Set(pool.map(({ member }) => member));
  const placeless = needingNoPlace(turn);
  const assessments = turn.scores.ranking
    .filter((member) => !admitted.has(member))
    .filter((member, rank) => isAsked(explain, member, rank) || placeless.has(member))
    .map((member) => assess(member, turn))
    .filter((assessed, rank) => isAsked(explain, assessed.member, rank) || wasBarred(assessed));
  return assessments.map((assessed) => ({
    ...scored(assessed, turn),
    dropped: assessed.score >= assessed.floor ? "pool_full" : "below_floor",
    ...(wasBarred(assessed) && assessed.bar),
  }));
}

/** The pool for the trace, with the behaviors asked for among those that scored too low and those never scored. */
export function describePool(
  turn: ScoredTurn,
  pool: readonly PoolEntry[],
  explain: Explain,
): Omit<CandidatesStage, "ms"> {
  const { roster, reading, carried, labels, memories } = turn;
  return {
    embedding_model: roster.modelId,
    inputs: reading.inputs.map((input) => ({ ...input, text: shorten(input.text) })),
    ...(reading.repairs.size > 0 && {
      repairs: [...reading.repairs].map(([typed, read]) => ({ typed, read })),
    }),
    readings: { state: carried.state, ...labels },
    uncovered_language: reading.uncoveredLanguage,
    memories,
    pool: pool.map((entry) => ({
      ...scored(entry, turn),
      admitted_by: entry.admittedBy,
      carried: entry.activation !== undefined,
    })),
    misses: describeMisses(turn, pool, explain),
    exclusions: roster.exclusions.filter(({ behavior }, rank) => isAsked(explain, behavior, rank)),
    scored: roster.members.length,
    stale_thresholds: roster.staleThresholds,
  };
}
