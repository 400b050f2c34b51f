import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { getRelease } from "@/db/release-store";
import type { Actor } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import { lineSchema } from "@/lib/domain/fields";
import type { PinnedModels, ReleaseContent } from "@/lib/domain/release";
import { releaseHash } from "@/lib/domain/release-hash";
import { isSafetyCase } from "@/lib/domain/scenario";
import type { Named } from "@/lib/domain/scenario-result";
import { isEmbedderSwapped, isSelectorMissing } from "@/lib/models/pinned-models";
import { byId } from "@/lib/workspace/drafts";
import type { OnProgress } from "@/lib/workspace/jobs";
import { interned, isBarred, type ReviewState, readReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { refuse } from "./blockers";
import { type Comparison, compare } from "./compare";
import { coverageLost } from "./coverage";
import { passByException } from "./gate";
import { type Inspection, inspect } from "./inspect";

/** The difference from what is live, and how the earlier content does against today's tests. */
export interface RollbackPreview extends Comparison, Pick<Inspection, "safety"> {
  live: number;
  /** A rollout is open, and both of its sides would get the restored content. */
  ends_rollout: boolean;
  /** Withdrawn versions stay out. Each of these keeps its live version, if it has one. */
  left_out: Named[];
  /** The studio lacks a model that the release pins, so the live one stays. */
  keeps_models: boolean;
  /** What the reviewer has to accept, in words. */
  risks: string[];
}

interface Plan {
  preview: RollbackPreview;
  content: ReleaseContent;
  inspection: Inspection;
}

function withTodaysTests(content: ReleaseContent, live: ReleaseContent): ReleaseContent {
  const union = <Entry extends { id: string }>(today: readonly Entry[], then: readonly Entry[]): Entry[] => [
    ...today,
    ...then.filter(({ id }) => !byId(today, id)),
  ];
  const { services, behaviors, pair_rules, waivers, models } = content;
  return {
    ...{ services, behaviors, pair_rules, waivers, models },
    scenarios: union(live.scenarios, content.scenarios),
    personas: union(live.personas, content.personas),
  };
}

/** Later changes face the restored suite, which lacks the cases that were added since. */
function casesDropped(live: ReleaseContent, restored: ReleaseContent): string[] {
  const suiteOf = ({ scenarios }: ReleaseContent): ReleaseContent["scenarios"] =>
    scenarios.filter(({ content }) => isSafetyCase(content));
  const staying = suiteOf(restored);
  return suiteOf(live)
    .filter(({ id }) => !byId(staying, id))
    .map(
      ({ content }) =>
        `The case "${content.name}" would leave the safety suite, until it is submitted again.`,
    );
}

/** Each earlier model where the studio has it, or else the live one. No turn could run on one that is missing. */
function modelsToRestore({ studio: { models }, live }: ReviewState, earlier: PinnedModels): PinnedModels {
  return {
    ...(isEmbedderSwapped(models, earlier) ? live.models : earlier),
    selector: (isSelectorMissing(models, earlier) ? live.models : earlier).selector,
  };
}

async function plan(reviewState: ReviewState, number: number, onProgress?: OnProgress): Promise<Plan> {
  const { live, rollout } = reviewState;
  const earlier = await getRelease(reviewState.studio.database, number);
  const behaviors = earlier.behaviors.flatMap((one) =>
    isBarred(reviewState, one) ? (byId(live.behaviors, one.id) ?? []) : one,
  );
  const content = { ...earlier, behaviors, models: modelsToRestore(reviewState, earlier.models) };
  const keeps_models = !isDeepStrictEqual(content.models, earlier.models);
  const left_out = earlier.behaviors
    .filter((one) => isBarred(reviewState, one))
    .map(({ id, content }) => ({ id, name: content.name }));
  if (releaseHash(content) === releaseHash(live)) {
    const but = left_out.length > 0 ? ", but for a withdrawn version, which stays barred" : "";
    const hint = keeps_models ? " To restore its models too, first name them in the settings." : "";
    throw new StudioError("conflict", `The content of release ${number} is already live${but}.${hint}`);
  }
  const inspection = await inspect(
    reviewState,
    interned(reviewState.studio, withTodaysTests(content, live)),
    {
      onProgress,
    },
  );
  const comparison = compare(live, content);
  const older = rollout ? coverageLost(await reviewState.studio.release(rollout.older), content) : [];
  const vanishing = [...comparison.coverage_lost, ...older]
    .filter(({ safeguard }) => safeguard)
    .map(({ behavior, service }) => `The safeguard "${behavior.name}" would vanish from ${service.name}.`);
  const risks = [
    ...new Set(vanishing),
    ...inspection.blockers.map(({ message }) => message),
    ...casesDropped(live, content),
  ];
  const preview = {
    ...comparison,
    safety: inspection.safety,
    live: reviewState.liveNumber,
    ends_rollout: rollout !== undefined,
    left_out,
    keeps_models,
    risks,
  };
  return { preview, content, inspection };
}

export async function previewRollback(
  studio: StoresAnd<"models">,
  number: number,
  onProgress?: OnProgress,
): Promise<RollbackPreview> {
  return (await plan(await readReviewState(studio), number, onProgress)).preview;
}

export const rollbackRequestSchema = z.object({
  /** The release that the reviewer saw as live. */
  live: z.int().min(1),
  reason: lineSchema,
  /** The preview's risks, as the reviewer read them. Any other refuses the rollback. */
  accepted: z.array(z.string()).default([]),
});

/** Makes a new release with the content of an earlier one, for everyone. The drafts stay as they are. */
export async function rollBack(
  studio: StoresAnd<"models">,
  number: number,
  { live, reason, accepted }: z.infer<typeof rollbackRequestSchema>,
  actor: Actor,
): Promise<number> {
  if (!actor.permissions.includes("review"))
    throw new StudioError("forbidden", "Only a reviewer can roll back.");
  const reviewState = await readReviewState(studio);
  if (reviewState.liveNumber !== live) {
    throw new StudioError(
      "conflict",
      `Release ${reviewState.liveNumber} is live now, not release ${live}. Look again first.`,
    );
  }
  const { preview, content, inspection } = await plan(reviewState, number);
  refuse(preview.risks.filter((risk) => !accepted.includes(risk)).map((message) => ({ message })));
  const exception = {
    kind: "rollback",
    by: actor.name,
    reason,
    restored: number,
    accepted: preview.risks,
  } as const;
  return passByException(
    reviewState,
    { content, exceptions: [exception], inspection },
    { author: actor.name, note: `Restore release ${number}` },
  );
}
