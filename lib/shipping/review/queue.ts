import { listChanges } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import type { Change, ChangeInfo, ItemKey } from "@/lib/domain/change";
import { type ReviewState, readReviewState, waitingIn } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { type AssessedItem, assess, isCleared, type ReviewItem } from "./assess";
import { type Risk, riskiestFirst, riskOf } from "./reasons";
import { eligibilityOf } from "./verdicts";

/** `empty`: every draft in it has been edited back to what is live. */
export type ChangeStatus =
  Exclude<ChangeInfo["state"], "open"> | "awaiting" | "changes_requested" | "rejected" | "ready" | "empty";

export interface ChangeSummary extends ChangeInfo {
  status: ChangeStatus;
  risk: Risk;
  /** What the person who asks can do next. */
  awaits_you: "review" | "revise" | "publish" | null;
  /** The releases that shipped part or all of it. */
  releases: number[];
}

export interface QueueEntry extends ChangeSummary {
  /** Riskiest first. */
  items: (ItemKey & { name: string } & Pick<AssessedItem, "reasons" | "risk" | "services" | "status">)[];
}

function statusOf({ state }: Change, items: readonly ReviewItem[]): ChangeStatus {
  if (state !== "open") return state;
  if (items.length === 0) return "empty";
  if (items.every(isCleared)) return "ready";
  const has = (wanted: ReviewItem["status"]): boolean => items.some(({ status }) => status === wanted);
  if (has("rejected") || has("barred")) return "rejected";
  return has("changes_requested") ? "changes_requested" : "awaiting";
}

export function summarize(
  reviewState: ReviewState,
  change: Change,
  items: readonly ReviewItem[],
  actor: Actor,
): ChangeSummary {
  const { entries, verdicts: _verdicts, comments: _comments, ...info } = change;
  const status = statusOf(change, items);
  const canJudge = (item: ReviewItem): boolean =>
    item.status === "awaiting" &&
    ["reviewer", "self_approval"].includes(eligibilityOf(actor, item, reviewState));
  const authorsTurn: Partial<Record<ChangeStatus, ChangeSummary["awaits_you"]>> = {
    changes_requested: "revise",
    rejected: "revise",
    ready: "publish",
  };
  const asAuthor = info.author === actor.name ? authorsTurn[status] : null;
  return {
    ...info,
    status,
    risk: riskOf(items.flatMap(({ reasons }) => reasons)),
    awaits_you: items.some(canJudge) ? "review" : (asAuthor ?? null),
    releases: [...new Set(entries.flatMap(({ released_in }) => released_in ?? []))].sort((a, b) => a - b),
  };
}

/** Open changes come with those asked of this person first, then by risk, then oldest first. Closed ones come newest first. */
export async function changeQueue(
  studio: StoresAnd<"models">,
  state: ChangeInfo["state"],
  actor: Actor,
): Promise<QueueEntry[]> {
  const changes = await listChanges(studio.database, state);
  if (changes.length === 0) return [];
  const reviewState = await readReviewState(studio);
  const queue: QueueEntry[] = [];
  for (const change of changes) {
    const items =
      state === "open"
        ? (await assess(reviewState, waitingIn(reviewState, change), change.verdicts)).items
        : [];
    queue.push({
      ...summarize(reviewState, change, items, actor),
      items: items
        .map(({ kind, id, name, reasons, risk, services, status }) => ({
          kind,
          id,
          name,
          reasons,
          risk,
          services,
          status,
        }))
        .sort(riskiestFirst),
    });
  }
  const isAsked = ({ reviewer, awaits_you }: QueueEntry): number =>
    Number(reviewer === actor.name && awaits_you === "review");
  return state === "open"
    ? queue.sort((a, b) => isAsked(b) - isAsked(a) || riskiestFirst(a, b) || a.number - b.number)
    : queue;
}

/** How many open changes wait for this person. */
export async function awaitingCount(studio: StoresAnd<"models">, actor: Actor): Promise<number> {
  return (await changeQueue(studio, "open", actor)).filter(({ awaits_you }) => awaits_you !== null).length;
}
