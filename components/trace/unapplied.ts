import type { BehaviorRef, CandidatesStage, Confidence, Scored, SelectionStage } from "@/lib/domain/trace";
import type { Placement } from "@/lib/playground/rescore";
import { describeExclusion, describeMiss, describeVerdict } from "./wording";

export interface Unapplied {
  behavior: BehaviorRef;
  /** Where it dropped out. */
  stage: string;
  why: string;
  scored?: Scored;
  confidence?: Confidence;
}

function outsidePool({ misses, exclusions }: Placement): Unapplied[] {
  const missed = misses.map((miss) => ({
    behavior: miss.behavior,
    stage: "Dropped at stage 1, Candidates",
    why: describeMiss(miss),
    scored: miss,
  }));
  const excluded = exclusions.map((exclusion) => ({
    behavior: exclusion.behavior,
    stage: "Left out before stage 1",
    why: describeExclusion(exclusion),
  }));
  return [...missed, ...excluded];
}

/** Every behavior that the trace names and that did not apply. */
export function unappliedBehaviors(candidates: CandidatesStage, selection: SelectionStage): Unapplied[] {
  const rejected = selection.verdicts
    .filter(({ outcome }) => outcome !== "applied")
    .map((verdict) => ({
      behavior: verdict.behavior,
      stage: `${verdict.outcome === "unsure" ? "Unsure" : "Dropped"} at stage 2, Selection`,
      confidence: verdict.confidence,
      why: describeVerdict(verdict),
      scored: [...candidates.pool, ...candidates.misses].find(
        ({ behavior }) => behavior.id === verdict.behavior.id,
      ),
    }));
  const judged = new Set(selection.verdicts.map(({ behavior }) => behavior.id));
  return [...rejected, ...outsidePool(candidates).filter(({ behavior }) => !judged.has(behavior.id))];
}

/** The one behavior that was scored again. */
export function rescoredBehavior(placement: Placement): Unapplied | undefined {
  const [scored] = placement.pool;
  if (!scored) return outsidePool(placement)[0];
  const why =
    "It was not a candidate when this turn ran, but would be one now. Rerun to see whether it applies.";
  return { behavior: scored.behavior, stage: "Changed since this turn", why, scored };
}
