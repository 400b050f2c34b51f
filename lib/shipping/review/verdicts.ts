import { z } from "zod";
import { addComment, addVerdicts, readChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { DECISIONS, type ItemKey, itemKeySchema, keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { StudioError } from "@/lib/domain/errors";
import { lineSchema, nameSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { type OverrideEvidence, overrideEvidence } from "@/lib/quality/test-sets/override-evidence";
import { outcomesFor } from "@/lib/quality/test-sets/real-text";
import { keyFields } from "@/lib/workspace/drafts";
import { type ReviewState, readReviewState, waitingIn } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { type Assessment, assess, type ReviewItem } from "./assess";

/** Whether someone can give an item a verdict, or why not. `self_approval` is the lone admin's exception. */
export type Eligibility = "reviewer" | "self_approval" | "contributor" | "not_a_reviewer";

export function eligibilityOf(
  actor: Actor,
  { contributors }: ReviewItem,
  { alone }: ReviewState,
): Eligibility {
  if (!actor.permissions.includes("review")) return "not_a_reviewer";
  if (!contributors.includes(actor.name)) return "reviewer";
  return alone && actor.role === "admin" ? "self_approval" : "contributor";
}

export const verdictRequestSchema = z.object({
  decision: z.enum(DECISIONS),
  reason: lineSchema,
  /** Each with the `basis` that the reviewer was shown. */
  items: z.array(itemKeySchema.extend({ basis: nameSchema })).min(1, "cannot be empty"),
  /** How many false alarms of these items the reviewer was shown, and approves them with. */
  false_alarms: z.int().min(0).default(0),
});

async function assessChange(reviewState: ReviewState, number: number): Promise<Assessment> {
  const change = await readChange(reviewState.studio.database, number);
  if (change.state !== "open")
    throw new StudioError("conflict", `Change ${number} has been ${change.state}.`);
  return assess(reviewState, waitingIn(reviewState, change), change.verdicts);
}

function behaviorIdsIn(items: readonly ItemKey[]): string[] {
  return items.filter(({ kind }) => kind === "behaviors").map(({ id }) => id);
}

export async function overridesIn(
  studio: StoresAnd<"models">,
  number: number,
  actor: Actor,
): Promise<OverrideEvidence[]> {
  const { proposed, items } = await assessChange(await readReviewState(studio), number);
  return (await overrideEvidence(studio, proposed, behaviorIdsIn(items))).map((evidence) => ({
    ...evidence,
    misses: outcomesFor(actor, evidence.misses),
    false_alarms: outcomesFor(actor, evidence.false_alarms),
  }));
}

function itemFinder({ items }: Assessment, number: number): (key: ItemKey) => ReviewItem {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  return (key) => {
    const item = byKey.get(keyOf(key));
    if (!item)
      throw new StudioError("conflict", `"${key.id}" is not waiting in change ${number}. Reload the page.`);
    return item;
  };
}

/** Gives all of the items the verdict, or none of them. */
export async function giveVerdict(
  studio: StoresAnd<"models">,
  number: number,
  { decision, reason, items, false_alarms }: z.infer<typeof verdictRequestSchema>,
  actor: Actor,
): Promise<void> {
  const reviewState = await readReviewState(studio);
  const assessment = await assessChange(reviewState, number);
  const find = itemFinder(assessment, number);
  const verdicts = items.map((seen) => {
    const item = find(seen);
    const { name, basis, after } = item;
    const eligibility = eligibilityOf(actor, item, reviewState);
    if (eligibility === "not_a_reviewer")
      throw new StudioError("forbidden", "Only a reviewer can give a verdict.");
    if (eligibility === "contributor") {
      throw new StudioError(
        "forbidden",
        `You have a hand in this edit of "${name}", so someone else has to review it.`,
      );
    }
    if (seen.basis !== basis) {
      throw new StudioError(
        "conflict",
        `"${name}" or one of its services changed after you opened it. Read it again.`,
      );
    }
    const signed = { reviewer: actor.name, self_approved: eligibility === "self_approval" };
    return {
      ...keyFields(item),
      version: after.version,
      hash: after.hash,
      basis,
      decision,
      reason,
      ...signed,
    };
  });
  const evidence =
    decision === "approved" ? await overrideEvidence(studio, assessment.proposed, behaviorIdsIn(items)) : [];
  const alarmsOf = (keys: readonly ItemKey[]): number =>
    evidence
      .filter(({ behavior }) => behaviorIdsIn(keys).includes(behavior.id))
      .flatMap((one) => one.false_alarms).length;
  if (alarmsOf(items) > false_alarms) {
    const message = `This would approve ${counted(alarmsOf(items), "false alarm")}. Reload the change, read them, and accept them or ask for changes.`;
    throw new StudioError("conflict", message);
  }
  const recorded = verdicts.map((verdict) => {
    const count = alarmsOf([verdict]);
    return count > 0
      ? { ...verdict, reason: `${reason} (Accepted ${counted(count, "false alarm")}.)` }
      : verdict;
  });
  await addVerdicts(studio.database, number, recorded);
}

export const commentRequestSchema = z.object({
  item: itemKeySchema.nullable().default(null),
  field: text(LIMITS.name).default(""),
  text: lineSchema,
});

/** A comment on an item is tied to the version that it has now. */
export async function comment(
  studio: StoresAnd<"models">,
  number: number,
  { item: key, ...words }: z.infer<typeof commentRequestSchema>,
  actor: Actor,
): Promise<void> {
  const find = itemFinder(await assessChange(await readReviewState(studio), number), number);
  const item = key && { ...key, version: find(key).after.version };
  await addComment(studio.database, number, { ...words, item, author: actor.name });
}
