import { z } from "zod";
import { changeHolders, closeChange, createChange, readChange, updateChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type ItemKey, itemKeySchema, keyOf, SUBJECT_KINDS } from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import { nameSchema, noteSchema } from "@/lib/domain/fields";
import type { Draft } from "@/lib/workspace/drafts";
import { draftsAmong, isBarred, type ReviewState, readReviewState } from "@/lib/workspace/review-state";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { casesLeftOut, casesToKeep } from "./kept-cases";
import { prerequisitesOf } from "./relations";

export const itemKeysSchema = z.array(itemKeySchema).min(1, "cannot be empty");

export const submissionSchema = z.object({
  title: nameSchema,
  description: noteSchema,
  items: itemKeysSchema,
});
export type Submission = z.infer<typeof submissionSchema>;

function draftOf(reviewState: ReviewState, key: ItemKey): Draft {
  const draft = reviewState.drafts.get(keyOf(key));
  if (!draft) {
    const noun = SUBJECT_KINDS[key.kind].replace("_", " ");
    throw new StudioError(
      "invalid",
      `No ${noun} with the id "${key.id}" has a draft that differs from what is live.`,
    );
  }
  if (isBarred(reviewState, draft.after)) {
    throw new StudioError("invalid", `A reviewer withdrew this version of "${draft.name}". Edit it first.`);
  }
  return draft;
}

/** The drafts of these items, and those that they cannot ship without, unless another change has them. */
export async function gatherDrafts(
  reviewState: ReviewState,
  items: readonly ItemKey[],
  change?: number,
): Promise<Draft[]> {
  const holders = await changeHolders(reviewState.studio.database);
  const cases = change === undefined ? await casesLeftOut(reviewState, items) : [];
  const free = draftsAmong(reviewState, cases).filter((draft) => !holders.has(keyOf(draft)));
  const drafts = new Set([...items.map((key) => draftOf(reviewState, key)), ...free]);
  for (const draft of drafts) {
    for (const needed of prerequisitesOf(reviewState, draft)) {
      if ((holders.get(keyOf(needed)) ?? change) === change) drafts.add(needed);
    }
  }
  return [...drafts];
}

/** Gives the number of the new change. */
export async function submitChange(
  studio: StoresAnd<"models">,
  submission: Submission,
  actor: Actor,
): Promise<number> {
  const items = await gatherDrafts(await readReviewState(studio), submission.items);
  return createChange(studio.database, { ...submission, items }, actor.name);
}

export async function expectOwner({ database }: Stores, number: number, actor: Actor): Promise<void> {
  const { author } = await readChange(database, number);
  if (author === actor.name || actor.permissions.includes("review")) return;
  throw new StudioError("forbidden", `Only ${author}, who submitted this change, or a reviewer can do that.`);
}

/** Verdicts on the items that stay are kept. */
export async function amendChange(
  studio: StoresAnd<"models">,
  number: number,
  submission: Submission,
  actor: Actor,
): Promise<void> {
  await expectOwner(studio, number, actor);
  const reviewState = await readReviewState(studio);
  const items = await gatherDrafts(reviewState, submission.items, number);
  const held = new Set((await readChange(studio.database, number)).entries.map(keyOf));
  const dropped = (await casesLeftOut(reviewState, items)).filter((one) => held.has(keyOf(one)));
  const isReviewer = actor.permissions.includes("review");
  if (dropped[0] && !isReviewer) throw new StudioError("forbidden", dropped[0].message);
  const cases = {
    kept: isReviewer ? casesToKeep(items, held, actor.name) : [],
    dropped: dropped.map(({ id }) => id),
  };
  await updateChange(studio.database, number, { ...submission, items }, cases, actor.name);
}

/** The drafts stay as they are. Their approvals end with the change, and objections follow them. */
export async function withdrawChange(
  studio: Stores,
  number: number,
  reason: string,
  actor: Actor,
): Promise<void> {
  await expectOwner(studio, number, actor);
  await closeChange(studio.database, number, reason, actor.name);
}
