import type { Behavior } from "@/lib/domain/behavior";
import { blankBehavior, withThreshold } from "@/lib/domain/edits";
import { rowsOf } from "@/lib/domain/matrix-rows";
import { limitsFor, rosterFor, scaleScore } from "@/lib/engine";
import type { DraftTarget } from "@/lib/quality/trials/draft-target";
import { confidenceOf, fires, type Trial } from "@/lib/quality/trials/trial";
import { type TrialDependencies, tryMessages } from "@/lib/quality/trials/try-message";
import { nearestRivals, type Rival } from "./rivals";

/** The cosine, under the default model, from which one trigger says what another does. */
const REPEAT = 0.85;

/** Each round costs a new index, so a longer list has several of its triggers left out at once. */
const MOST_ROUNDS = 10;

export interface TriggerReview {
  trigger: string;
  /** Without it, its siblings would miss its words, would catch them, or have one that says the same. */
  adds: "new_ground" | "reinforces" | "repeats";
  /** The behavior's confidence on these words without this trigger, and the nearest of the others. */
  siblings: { confidence: number | null; nearest: string } | null;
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

/** Each trigger as a message to the draft without it, among the rivals that come nearest to any of them. */
async function tryWithoutEach(
  target: DraftTarget,
  rivals: readonly (Rival | null)[],
  dependencies: TrialDependencies,
): Promise<(Trial | undefined)[]> {
  const { thresholds, modelId, members } = await rosterFor(target, dependencies.similarity);
  // An automatic threshold would move with the behaviors that are left out.
  const pinned = (content: Behavior): Behavior => ({
    ...content,
    ...withThreshold(content, limitsFor(content, thresholds, modelId).threshold, modelId),
  });
  const others = members
    .filter(({ id }) => rivals.some((rival) => rival?.behavior.id === id))
    .map(({ id, version, content }) => ({ id, version, content: pinned(content) }));
  const { keywords, targeted_triggers, conditions } = blankBehavior([]);
  const byTriggersAlone = { ...pinned(target.draft.content), keywords, targeted_triggers, conditions };

  const triggers = byTriggersAlone.conversation_triggers;
  const rounds = Math.min(MOST_ROUNDS, triggers.length);
  const trials: Trial[][] = [];
  for (let round = 0; round < rounds; round++) {
    const isLeftOut = (_: string, position: number): boolean => position % rounds === round;
    const conversation_triggers = triggers.filter((text, position) => !isLeftOut(text, position));
    const draft = { ...target.draft, content: { ...byTriggersAlone, conversation_triggers } };
    const snapshot = { ...target.snapshot, behaviors: [draft, ...others] };
    trials.push(await tryMessages({ ...target, snapshot, draft }, triggers.filter(isLeftOut), dependencies));
  }
  return triggers.map((_, position) => trials[position % rounds]?.[Math.floor(position / rounds)]);
}

export async function reviewTriggers(
  target: DraftTarget,
  dependencies: TrialDependencies,
): Promise<TriggerReview[]> {
  const { similarity } = dependencies;
  const triggers = target.draft.content.conversation_triggers;
  const { scale } = await rosterFor(target, similarity);
  if (triggers.length === 0) return [];
  const cosines = rowsOf(await similarity.cosines(triggers, triggers), triggers.length);
  const rivals = await nearestRivals(target, dependencies);
  const trials = await tryWithoutEach(target, rivals, dependencies);

  return triggers.map((trigger, position) => {
    const row = cosines[position] ?? new Float32Array();
    const trial = trials[position] ?? { reached: "nothing", others: [] };
    const rival = rivals[position] ?? null;
    const covered = triggers.length > 1 && fires(trial) ? "reinforces" : "new_ground";
    return {
      trigger,
      adds: repeated(row, position, scaleScore(REPEAT, scale)) ? "repeats" : covered,
      siblings:
        triggers.length > 1
          ? { confidence: confidenceOf(trial), nearest: triggers[nearestOther(row, position)] ?? "" }
          : null,
      rival,
      contested: rival?.fires === true && !fires(trial),
    };
  });
}
