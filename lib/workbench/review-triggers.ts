import type { DraftTarget } from "@/lib/authoring/draft-target";
import type { TrialDependencies } from "@/lib/authoring/try-message";
import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import { isOverrideStop } from "@/lib/domain/spectrum";
import { scaleScore } from "@/lib/engine/candidates/model-scale";
import { limitsFor } from "@/lib/engine/candidates/thresholds";
import { rosterFor } from "@/lib/engine/roster";
import { nearestRivals, type Rival } from "./rivals";

/** The cosine, under the default model, from which one trigger says what another does. */
const REPEAT = 0.85;

export interface TriggerReview {
  trigger: string;
  /** Without it, its siblings would miss its words, would catch them, or have one that says the same. */
  adds: "new_ground" | "reinforces" | "repeats";
  /** The score that its siblings give it, and the nearest of them. */
  siblings: { score: number; nearest: string } | null;
  rival: Rival | null;
  /** A rewording of it may go to the rival. */
  contested: boolean;
}

/** Only the later of two triggers that say the same is the repeat, so that removing every repeat loses nothing. */
function repeated(cosines: Float32Array, position: number, limit: number): boolean {
  return cosines.subarray(0, position).some((cosine) => cosine >= limit);
}

function nearestOther(cosines: Float32Array, position: number): number {
  const others = cosines.with(position, Number.NEGATIVE_INFINITY);
  return others.indexOf(Math.max(...others));
}

/** A safeguard loses only what its own triggers miss, or what another safeguard's override takes. */
function isContested(
  rival: Rival | null,
  draft: Behavior,
  siblings: { score: number; catch: boolean },
): boolean {
  if (!rival?.fires) return false;
  const { safeguard, stop } = rival.behavior;
  const outscores = rival.score > siblings.score;
  if (!isSafeguard(draft)) return safeguard || outscores;
  return !siblings.catch || (safeguard && isOverrideStop(stop) && outscores);
}

export async function reviewTriggers(
  target: DraftTarget,
  dependencies: TrialDependencies,
): Promise<TriggerReview[]> {
  const { similarity } = dependencies;
  const { content } = target.draft;
  const triggers = content.conversation_triggers;
  const { thresholds, modelId, scale } = await rosterFor(target, similarity);
  if (triggers.length === 0) return [];
  const { threshold } = limitsFor(content, thresholds, modelId);
  const bySiblings = await similarity.leaveOneOut([triggers]);
  const cosines = await similarity.cosines(triggers, triggers);
  const rivals = await nearestRivals(target, dependencies);

  return triggers.map((trigger, position) => {
    const row = cosines.subarray(position * triggers.length, (position + 1) * triggers.length);
    const score = bySiblings[position] ?? 0;
    const rival = rivals[position] ?? null;
    const covered = triggers.length > 1 && score >= threshold ? "reinforces" : "new_ground";
    return {
      trigger,
      adds: repeated(row, position, scaleScore(REPEAT, scale)) ? "repeats" : covered,
      siblings: triggers.length > 1 ? { score, nearest: triggers[nearestOther(row, position)] ?? "" } : null,
      rival,
      contested: isContested(rival, content, { score, catch: covered === "reinforces" }),
    };
  });
}
