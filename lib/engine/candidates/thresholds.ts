import { type Behavior, isProtected, isSafeguard } from "@/lib/domain/behavior";
import type { Matching } from "@/lib/domain/service";
import type { PhraseGroups } from "../ports";
import { quantile } from "../quantile";
import { TUNING } from "../tuning";
import { scaleScore } from "./model-scale";

const NAMES = ["floor", "threshold", "safeguard_floor", "safeguard_threshold"] as const;
const TRIGGERS_COUNTED = 10;

export type Thresholds = Record<(typeof NAMES)[number], number> & {
  /** For a protected behavior that is no safeguard. It differs from `threshold` only where that is automatic. */
  protected_threshold: number;
};

/** For each behavior, how well its other triggers cover each one, on the default embedder's scale. */
export function siblingScoresOf(
  triggers: PhraseGroups,
  leaveOneOut: Float32Array,
  scale: number,
): number[][] {
  let end = 0;
  return triggers.map(({ length }) => {
    end += length;
    return Array.from(leaveOneOut.subarray(end - length, end), (score) => 1 - (1 - score) / scale);
  });
}

/** From how well a service's triggers cover their siblings. A behavior with hundreds counts as one with ten. */
export function automaticThreshold(
  siblingScores: readonly number[][],
  isSafeguard: readonly boolean[],
): number {
  const counted = siblingScores.flatMap((scores, column) => {
    const stride = Math.ceil(scores.length / TRIGGERS_COUNTED);
    return scores.length > 1 && !isSafeguard[column]
      ? scores.filter((_, position) => position % stride === 0)
      : [];
  });
  const { base, perSiblingScore, usualSiblingScore, perLogBehaviors, least, most } =
    TUNING.merge.automaticThreshold;
  const median = quantile(counted, 0.5) ?? usualSiblingScore;
  const value = base + perSiblingScore * median + perLogBehaviors * Math.log(siblingScores.length);
  return Math.round(100 * Math.min(most, Math.max(least, value))) / 100;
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

/** The settings, without any threshold that was set for another model. */
export function matchingFor(matching: Matching, modelId: string): Matching {
  if (matching.threshold_model === modelId) return matching;
  const automatic = { floor: null, threshold: null, safeguard_floor: null, safeguard_threshold: null };
  return { ...matching, ...automatic, switch_threshold: null, threshold_model: modelId };
}

/** The service's own values where it has set them for this model, and automatic ones elsewhere. */
export function serviceThresholds(
  matching: Matching,
  { modelId, scale, automatic }: { modelId: string; scale: number; automatic: number },
): Thresholds {
  const own = (name: (typeof NAMES)[number]): number | null =>
    matching.threshold_model === modelId ? matching[name] : null;
  return {
    floor: own("floor") ?? scaleScore(TUNING.score.floor, scale),
    threshold: own("threshold") ?? automatic,
    protected_threshold: own("threshold") ?? TUNING.merge.fixedThreshold,
    safeguard_floor: own("safeguard_floor") ?? scaleScore(TUNING.score.safeguardFloor, scale),
    safeguard_threshold: own("safeguard_threshold") ?? TUNING.safeguard.threshold,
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
  const others = isProtected(behavior) ? service.protected_threshold : service.threshold;
  const threshold = own ?? (safeguard ? service.safeguard_threshold : others);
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
