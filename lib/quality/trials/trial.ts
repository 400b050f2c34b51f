import type { BehaviorRef, Miss, Scored, Trace, Verdict } from "@/lib/domain/trace";

/** How far a draft got on one message, and which other behaviors were selected. */
export type Trial = { others: BehaviorRef[] } & (
  | { reached: "selection"; scored: Scored; verdict: Verdict }
  | { reached: "scoring"; scored: Miss }
  | { reached: "nothing" }
);

export type MessageTrial = Trial & { message: string };

/** The trace has to account for the draft, even outside the pool. */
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

export function isUnsure(trial: Trial): boolean {
  return trial.reached === "selection" && trial.verdict.outcome === "unsure";
}

/** The number that was held against the threshold. Null where something else decided, or it was no candidate. */
export function confidenceOf(trial: Trial): number | null {
  return trial.reached === "selection" ? (trial.verdict.confidence?.value ?? null) : null;
}

/** A trial, cut down to a point on the scale of confidence. */
export interface Mark {
  /** One that no threshold can change, such as a keyword's or a counter-example's, is at an end of the scale. */
  confidence: number;
  fires: boolean;
  unsure: boolean;
  /** Its confidence reached the threshold, and another behavior took the message. */
  held_back: boolean;
}

export function markOf(trial: Trial): Mark {
  const measured = confidenceOf(trial);
  const reaches = trial.reached === "selection" && measured !== null && measured >= trial.scored.threshold;
  return {
    confidence: measured ?? Number(fires(trial)),
    fires: fires(trial),
    unsure: isUnsure(trial),
    held_back: reaches && !fires(trial),
  };
}

/** Those that fire, then those that come nearest to it. */
export function strongestFirst(a: Trial, b: Trial): number {
  const scoreOf = (trial: Trial): number => (trial.reached === "nothing" ? 0 : trial.scored.score);
  const [one, other] = [markOf(a), markOf(b)];
  return (
    Number(other.fires) - Number(one.fires) || other.confidence - one.confidence || scoreOf(b) - scoreOf(a)
  );
}
