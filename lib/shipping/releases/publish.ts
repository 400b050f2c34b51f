import { z } from "zod";
import { readChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import { noteSchema } from "@/lib/domain/fields";
import { releaseHash } from "@/lib/domain/release-hash";
import { audienceSchema, guardSchema, shareSchema } from "@/lib/domain/rollout";
import { itemKeysSchema } from "@/lib/shipping/review/submit";
import type { OnProgress } from "@/lib/workspace/jobs";
import { partOf, proposedWith, readReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { passByException, passGate } from "./gate";

export const publishRequestSchema = z.object({
  /** By default, the change's title. */
  note: noteSchema,
  /** Ships only these. By default, all that is waiting. */
  items: itemKeysSchema.optional(),
  /** That of the preflight which the publisher saw. */
  hash: z.string().optional(),
  share: shareSchema
    .optional()
    .describe("The percentage of conversations that get it, 100 by default. Less starts a rollout."),
  audience: audienceSchema
    .optional()
    .describe("Only these users get it, which starts a rollout. `share` is then of them."),
  guard: guardSchema.optional().describe("For a rollout."),
});

/** Gives the number of the new release, or throws a conflict that says what stands in the way. */
export async function publishChange(
  studio: StoresAnd<"models">,
  number: number,
  {
    note,
    items,
    hash,
    share = 100,
    audience,
    guard = guardSchema.parse({}),
  }: z.infer<typeof publishRequestSchema>,
  actor: Actor,
  onProgress?: OnProgress,
): Promise<number> {
  const change = await readChange(studio.database, number);
  const reviewState = await readReviewState(studio);
  const drafts = partOf(reviewState, change, items);
  if (drafts.length === 0)
    throw new StudioError("conflict", "Nothing in this change differs from what is live.");
  if (hash !== undefined && hash !== releaseHash(proposedWith(reviewState, drafts))) {
    const message =
      "What this would publish has changed since it was checked. Nothing was published. Look again first.";
    throw new StudioError("conflict", message);
  }
  const plan = share < 100 || audience ? { share, audience: audience ?? null, guard } : undefined;
  return passGate(
    reviewState,
    { change, drafts, plan, actor, onProgress },
    { author: actor.name, note: note || change.title },
  );
}

const SAMPLE =
  "This is the sample that comes with Behavior Studio. Nobody here reviewed it, and its tests were not run when it was loaded.";

/** Makes a freshly loaded example release 1. It needs no model, so that the studio starts at once. */
export async function publishSample(studio: StoresAnd<"models">, author: string): Promise<number> {
  const reviewState = await readReviewState(studio);
  const drafts = [...reviewState.drafts.values()].filter(({ kind }) => kind !== "models");
  if (
    reviewState.liveNumber > 0 ||
    drafts.some(({ after }) => after.author !== author || after.version > 1)
  ) {
    throw new StudioError("conflict", "Only an untouched sample can be published without review.");
  }
  const content = {
    ...proposedWith(reviewState, drafts),
    models: { ...reviewState.latest.models, selector: null },
  };
  const exception = { kind: "sample", by: author, reason: SAMPLE } as const;
  return passByException(
    reviewState,
    { content, exceptions: [exception] },
    { author, note: "The sample workspace" },
  );
}
