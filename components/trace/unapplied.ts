import type { BehaviorRef, CandidatesStage, Scored, SelectionStage } from "@/lib/domain/trace";
import { describeExclusion, describeMiss, describeVerdict } from "./wording";

export interface Unapplied {
  behavior: BehaviorRef;
  /** Where it dropped out. */
  stage: string;
  why: string;
  scored?: Scored;
}

/** Every behavior that the trace names and that did not apply, by name. */
export function unappliedBehaviors(candidates: CandidatesStage, selection: SelectionStage): Unapplied[] {
  const rejected = selection.verdicts
    .filter(({ outcome }) => outcome !== "applied")
    .map((verdict) => ({
      behavior: verdict.behavior,
      stage: "Dropped at stage 2, Selection",
      why: describeVerdict(verdict),
      scored: [...candidates.pool, ...candidates.misses].find(
        ({ behavior }) => behavior.id === verdict.behavior.id,
      ),
    }));
  const judged = new Set(selection.verdicts.map(({ behavior }) => behavior.id));
  const missed = candidates.misses.map((miss) => ({
    behavior: miss.behavior,
    stage: "Dropped at stage 1, Candidates",
    why: describeMiss(miss),
    scored: miss,
  }));
  const excluded = candidates.exclusions.map((exclusion) => ({
    behavior: exclusion.behavior,
    stage: "Left out before stage 1",
    why: describeExclusion(exclusion),
  }));
  const unjudged = [...missed, ...excluded].filter(({ behavior }) => !judged.has(behavior.id));
  return [...rejected, ...unjudged].sort((a, b) => a.behavior.name.localeCompare(b.behavior.name));
}
