import { type Decision, type ItemKey, isEdited, keyOf, type ReviewVerdict } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { listed } from "@/lib/domain/display";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Named } from "@/lib/domain/scenario-result";
import { byId, type Draft, keyFields, nameIn } from "@/lib/workspace/drafts";
import { isBarred, proposedWith, type ReviewState } from "@/lib/workspace/review-state";
import { classify } from "./classify";
import { contributorsTo } from "./contributors";
import { openObjections, stillCounts } from "./objections";
import { type ReviewReason, type Risk, riskOf } from "./reasons";
import { dependentsOf, prerequisitesOf, servicesOf } from "./relations";
import { sideEffects } from "./side-effects";

/** `harmless`: it needs no approval. `barred`: a reviewer withdrew this very content. */
export type ItemStatus = "harmless" | "awaiting" | Decision | "barred";

interface Judgement {
  reasons: ReviewReason[];
  /** Those who may not give it a verdict. */
  contributors: string[];
  /** For a behavior that is itself unchanged: the ids of the changed services that bring it back to review. */
  because_of: string[];
}

export interface AssessedItem extends Judgement {
  risk: Risk;
  services: Named[];
  /** What a verdict names, and is bound to. */
  basis: string;
  status: ItemStatus;
  /** Those that hold: approvals of this basis in this change, and objections to this content in any. */
  verdicts: ReviewVerdict[];
}

export type ReviewItem = Draft & AssessedItem;

export interface Assessment {
  proposed: ReleaseContent;
  items: ReviewItem[];
}

/** The live version is part of it, so that an approval does not outlast a rollback or a withdrawal. */
function basisOf(draft: Draft, serviceIds: readonly string[], proposed: ReleaseContent): string {
  const persona = draft.kind === "scenarios" ? draft.after.content.persona : null;
  return contentHash({
    item: keyOf(draft),
    before: draft.before?.hash ?? null,
    after: draft.after.hash,
    services: serviceIds.map((id) => [id, byId(proposed.services, id)?.hash ?? null]),
    persona: persona && (byId(proposed.personas, persona)?.hash ?? null),
  });
}

/** One reviewer's objection stands against another's approval. */
function statusOf({ reasons }: Judgement, verdicts: readonly ReviewVerdict[]): ItemStatus {
  const worstFirst = ["rejected", "changes_requested", "approved"] as const;
  const decided = worstFirst.find((decision) => verdicts.some((verdict) => verdict.decision === decision));
  return decided ?? (reasons.length > 0 ? "awaiting" : "harmless");
}

function withVerdicts(
  reviewState: ReviewState,
  proposed: ReleaseContent,
  item: Draft & Judgement,
  given: readonly ReviewVerdict[],
): ReviewItem {
  const serviceIds = servicesOf(item, reviewState.live, proposed);
  const basis = basisOf(item, serviceIds, proposed);
  const lastWords = new Map(
    given.filter((verdict) => verdict.basis === basis).map((one) => [one.reviewer, one]),
  );
  const approvals = [...lastWords.values()].filter(
    (verdict) => verdict.decision === "approved" && stillCounts(reviewState, verdict, item.contributors),
  );
  // An unchanged behavior is here for its service's sake, so an objection to it is one to that service's draft.
  const objections = openObjections(reviewState, keyOf(item), item.contributors).filter((objection) =>
    isEdited(item) ? objection.hash === item.after.hash : objection.basis === basis,
  );
  const verdicts = [...new Map([...approvals, ...objections].map((one) => [one.reviewer, one])).values()];
  return {
    ...item,
    risk: riskOf(item.reasons),
    services: serviceIds.map((id) => ({ id, name: nameIn(reviewState.latest.services, id) })),
    basis,
    status: isBarred(reviewState, item.after) ? "barred" : statusOf(item, verdicts),
    verdicts,
  };
}

function dependents(edited: readonly (Draft & Judgement)[], proposed: ReleaseContent): (Draft & Judgement)[] {
  const services = edited.flatMap((item) =>
    item.kind === "services" ? { ...item, affects: new Set(dependentsOf(item, proposed)) } : [],
  );
  const included = new Set(edited.map(keyOf));
  return proposed.behaviors.flatMap((version) => {
    const key = { kind: "behaviors", id: version.id } as const;
    const causes = services.filter(({ affects }) => affects.has(version));
    if (causes.length === 0 || included.has(keyOf(key))) return [];
    const message = `It is unchanged, but was approved against ${listed(causes.map(({ name }) => name))} as it was.`;
    return {
      ...key,
      name: version.content.name,
      before: version,
      after: version,
      reasons: [{ code: "service_changed", message }],
      contributors: [...new Set(causes.flatMap(({ contributors }) => contributors))],
      because_of: causes.map(({ id }) => id),
    };
  });
}

/** Where each item would stand if exactly these drafts shipped. Nothing of it is stored, so none of it goes stale. */
export async function assess(
  reviewState: ReviewState,
  drafts: readonly Draft[],
  verdicts: readonly ReviewVerdict[],
): Promise<Assessment> {
  const proposed = proposedWith(reviewState, drafts);
  const edited: (Draft & Judgement)[] = [];
  for (const draft of drafts) {
    const contributors = await contributorsTo(reviewState, draft);
    const reasons = await classify(draft, reviewState, proposed, contributors);
    edited.push({ ...draft, reasons, contributors, because_of: [] });
  }
  const effects = await sideEffects(reviewState, edited, proposed);
  for (const item of edited) {
    const effect = effects.get(keyOf(item));
    if (effect) item.reasons = [effect];
  }
  const all = [...edited, ...dependents(edited, proposed)];
  return { proposed, items: all.map((item) => withVerdicts(reviewState, proposed, item, verdicts)) };
}

export function isCleared({ status }: AssessedItem): boolean {
  return status === "harmless" || status === "approved";
}

/** The largest part of the assessed drafts that has every approval it needs when it ships without the rest. */
export async function readyPart(
  reviewState: ReviewState,
  { items }: Assessment,
  verdicts: readonly ReviewVerdict[],
): Promise<ItemKey[]> {
  const edited = items.filter(isEdited);
  const present = new Set(edited.map(keyOf));
  const heldBack = new Set(items.flatMap((item) => (isCleared(item) ? [] : item.because_of)));
  const ready = edited.filter(
    (item) =>
      isCleared(item) &&
      !(item.kind === "services" && heldBack.has(item.id)) &&
      prerequisitesOf(reviewState, item).every((needed) => present.has(keyOf(needed))),
  );
  if (ready.length === edited.length || ready.length === 0) return ready.map(keyFields);
  return readyPart(reviewState, await assess(reviewState, ready, verdicts), verdicts);
}
