import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import type { Matching } from "@/lib/domain/service";
import type { PhraseGroups } from "../ports";
import { quantile } from "../quantile";
import { scaleScore } from "./model-scale";

const AUTOMATIC = { floor: 0.35, threshold: 0.55, safeguard_floor: 0.3, safeguard_threshold: 0.5 };

/** Real messages score lower than sibling triggers do, and far lower than triggers made from a template. */
const FROM_SIBLINGS = { lower: 0.11, highest: 0.68 };
const TRIGGERS_COUNTED = 10;

/** How far under its threshold a safeguard still fires when the chat model that should have judged it failed. */
export const DEGRADED_LEAN = 0.05;

export type Thresholds = Record<keyof typeof AUTOMATIC, number>;

const NAMES = Object.keys(AUTOMATIC) as (keyof Thresholds)[];

export interface ScoreScale {
  modelId: string;
  /** See `modelScale`. */
  scale: number;
  /** The score that nine in ten of the service's triggers get from their siblings. */
  siblingScore: number;
}

/** A behavior with hundreds of triggers counts no more than one with ten. */
export function siblingScoreOf(triggers: PhraseGroups, leaveOneOut: Float32Array): number {
  let end = 0;
  const counted = triggers.flatMap(({ length }) => {
    end += length;
    const stride = Math.ceil(length / TRIGGERS_COUNTED);
    return [...leaveOneOut.subarray(end - length, end)].filter((_, position) => position % stride === 0);
  });
  return quantile(counted, 0.1) ?? 0;
}

/** Where triggers sit close together, so do the messages that are near misses. */
export function automaticThreshold({ scale, siblingScore }: ScoreScale): number {
  const fromSiblings = Math.min(
    siblingScore - FROM_SIBLINGS.lower * scale,
    scaleScore(FROM_SIBLINGS.highest, scale),
  );
  return Math.max(scaleScore(AUTOMATIC.threshold, scale), Math.round(1000 * fromSiblings) / 1000);
}

export interface Switching {
  threshold: number;
  margin: number;
}

/** Undefined for a service that lets its merges fade. */
export function switchingOf(matching: Matching, modelId: string): Switching | undefined {
  const { switch_threshold: threshold, switch_margin: margin, threshold_model } = matching;
  return threshold === null || threshold_model !== modelId ? undefined : { threshold, margin };
}

/** The service's own values where it has set them for this model, and automatic ones elsewhere. */
export function serviceThresholds(
  matching: Matching,
  { modelId, scale, siblingScore }: ScoreScale,
): Thresholds {
  const own = (name: keyof Thresholds): number | null =>
    matching.threshold_model === modelId ? matching[name] : null;
  const automatic = (name: keyof Thresholds): number => scaleScore(AUTOMATIC[name], scale);
  return {
    floor: own("floor") ?? automatic("floor"),
    threshold: own("threshold") ?? automaticThreshold({ modelId, scale, siblingScore }),
    safeguard_floor: own("safeguard_floor") ?? automatic("safeguard_floor"),
    safeguard_threshold: own("safeguard_threshold") ?? automatic("safeguard_threshold"),
  };
}

/** The floor never exceeds the threshold, or a low threshold would have no effect. */
export function limitsFor(
  behavior: Behavior,
  service: Thresholds,
  modelId: string,
): { floor: number; threshold: number } {
  const safeguard = isSafeguard(behavior);
  const own = behavior.threshold_model === modelId ? behavior.threshold : null;
  const threshold = own ?? (safeguard ? service.safeguard_threshold : service.threshold);
  return { threshold, floor: Math.min(threshold, safeguard ? service.safeguard_floor : service.floor) };
}

export function hasStaleThresholds(
  matching: Matching,
  behaviors: readonly Behavior[],
  modelId: string,
): boolean {
  return (
    (matching.threshold_model !== modelId &&
      [...NAMES, "switch_threshold" as const].some((name) => matching[name] !== null)) ||
    behaviors.some(
      (behavior) =>
        behavior.threshold_model !== modelId &&
        [behavior, ...behavior.targeted_triggers].some(({ threshold }) => threshold !== null),
    )
  );
}
