import type { CandidatesStage, Miss, Scored } from "@/lib/domain/trace";
import type { Situation } from "../selection/judgement";
import { admission, needingNoPlace } from "./form-pool";
import { uncoveredLanguage } from "./language";
import { shorten } from "./measure";
import { type Standing, standingOf } from "./standing";

function scored(standing: Standing, { measured }: Situation): Scored {
  const { member, score, floor, threshold, hits, conditions } = standing;
  const evidence = member.content.conversation_triggers.length > 0 ? measured.evidence(member) : [];
  return { behavior: member.ref, score, floor, threshold, evidence, hits, conditions };
}

function wasBarred(standing: Standing): boolean {
  return standing.bar !== undefined && admission(standing, true) !== undefined;
}

/** The best scores that stayed out, and any behavior that would have got in some other way but for a bar. */
function describeMisses(situation: Situation, explain: number): Miss[] {
  const admitted = new Set(situation.pool.map(({ member }) => member));
  const placeless = needingNoPlace(situation);
  const standings = situation.measured.ranking
    .filter((member) => !admitted.has(member))
    .filter((member, rank) => rank < explain || placeless.has(member))
    .map((member) => standingOf(member, situation))
    .filter((standing, rank) => rank < explain || wasBarred(standing));
  return standings.map((standing) => ({
    ...scored(standing, situation),
    dropped: standing.score >= standing.floor ? "pool_full" : "below_floor",
    ...(wasBarred(standing) && standing.bar),
  }));
}

/** The pool for the trace, with up to `explain` of the behaviors that scored too low and of those never scored. */
export function describePool(situation: Situation, explain: number): Omit<CandidatesStage, "ms"> {
  const { roster, measured, pool, carried, labels, memories, messages } = situation;
  return {
    embedding_model: roster.modelId,
    inputs: measured.inputs.map(({ kind, text, pieces }) => ({
      kind,
      text: shorten(text),
      pieces: pieces.length,
    })),
    readings: { state: carried.state, ...labels },
    uncovered_language: uncoveredLanguage(messages.at(-1)?.text ?? "", roster.modelId),
    memories,
    pool: pool.map((entry) => ({
      ...scored(entry, situation),
      admitted_by: entry.admittedBy,
      carried: entry.activation !== undefined,
    })),
    misses: describeMisses(situation, explain),
    exclusions: roster.exclusions.slice(0, explain),
    scored: roster.members.length,
    stale_thresholds: roster.staleThresholds,
  };
}
