import type { BehaviorRef, Miss, Scored, Trace, Verdict } from "@/lib/domain/trace";

/** How far a draft got on one message, and which other behaviors were selected. */
export type Trial = { others: BehaviorRef[] } & (
  | { reached: "selection"; scored: Scored; verdict: Verdict }
  | { reached: "scoring"; scored: Miss }
  | { reached: "nothing" }
);

export type MessageTrial = Trial & { message: string };

/** The trace has to account for every behavior outside the pool. */
export function trialOf({ candidates, selection }: Trace, draftId: string): Trial {
  const isDraft = ({ behavior }: { behavior: BehaviorRef }): boolean => behavior.id === draftId;
  const others = selection.selected.filter(({ id }) => id !== draftId);
  const candidate = candidates.pool.find(isDraft);
  const verdict = selection.verdicts.find(isDraft);
  if (candidate && verdict) return { reached: "selection", scored: candidate, verdict, others };
  const miss = candidates.misses.find(isDraft);
  return miss ? { reached: "scoring", scored: miss, others } : { reached: "nothing", others };
}

export function fires(trial: Trial): boolean {
  return trial.reached === "selection" && trial.verdict.outcome === "applied";
}

/** The number that was held against the threshold. Among rivals, it is not quite the behavior's own score. */
export function scoreOf(trial: Trial): number {
  if (trial.reached === "nothing") return 0;
  const reason = trial.reached === "selection" ? trial.verdict.reason : undefined;
  return reason && "threshold" in reason ? reason.score : trial.scored.score;
}

/** A trial, cut down to a point on the scale of scores. */
export interface Mark {
  score: number;
  fires: boolean;
  /** Its score reached the threshold, and something else stopped it. */
  held_back: boolean;
}

export function markOf(trial: Trial): Mark {
  const score = scoreOf(trial);
  const reaches = trial.reached !== "nothing" && score >= trial.scored.threshold;
  return { score, fires: fires(trial), held_back: reaches && !fires(trial) };
}
