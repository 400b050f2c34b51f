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

export function scoreOf(trial: Trial): number {
  return trial.reached === "nothing" ? 0 : trial.scored.score;
}

/** Its score reached the threshold, and something else stopped it. */
export function isHeldBack(trial: Trial): boolean {
  return trial.reached !== "nothing" && trial.scored.score >= trial.scored.threshold && !fires(trial);
}
