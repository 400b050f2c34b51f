import { readChange } from "@/db/change-store";
import { RELEASED_STORES } from "@/db/release-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type Change, type ChangeEntry, type ItemKey, keyOf, type ReviewVerdict } from "@/lib/domain/change";
import { byId, nameIn, pairRuleName } from "@/lib/workspace/drafts";
import { type ReviewState, readReviewState, waitingIn } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { assess, type ReviewItem, readyPart } from "./assess";
import { effectsOf, type ServiceEffect } from "./effects";
import { openObjections, stillCounts } from "./objections";
import { type ChangeSummary, summarize } from "./queue";
import { riskiestFirst } from "./reasons";
import { changedFields } from "./relations";
import { type Eligibility, eligibilityOf } from "./verdicts";

/** A verdict that no longer holds, and what it was given on, so that a second review reads only what changed. */
export interface EarlierReview {
  verdict: ReviewVerdict;
  /** Null for the models, which have no versions. */
  content: object | null;
  /** Empty if the item is the same, and its service or its live version moved. */
  changed_fields: string[];
  /** Only then has the reader seen what did not change. */
  is_yours: boolean;
  /** Its reviewer has since edited the item, or lost the role. */
  lapsed: boolean;
}

export type PageItem = ReviewItem & {
  you: Eligibility;
  /** Empty for anything but a behavior. */
  effects: ServiceEffect[];
  earlier_review: EarlierReview | null;
};

export interface ChangePage extends ChangeSummary, Pick<Change, "verdicts" | "comments"> {
  /** What has yet to ship, riskiest first. `before` and `after` give the difference from live. */
  items: PageItem[];
  /** Those that can be published now, without the rest. */
  ready: ItemKey[];
  /** All that was submitted, shipped or not. */
  entries: (ChangeEntry & { name: string })[];
}

function earlierReview(
  reviewState: ReviewState,
  item: ReviewItem,
  given: readonly ReviewVerdict[],
  actor: Actor,
): EarlierReview | null {
  if (item.verdicts.length > 0) return null;
  const objections = openObjections(reviewState, keyOf(item), item.contributors).filter(
    ({ version }) => version > (item.before?.version ?? 0),
  );
  const earlier = [...objections, ...given.filter((verdict) => keyOf(verdict) === keyOf(item))];
  const verdict = earlier.findLast(({ reviewer }) => reviewer === actor.name) ?? earlier.at(-1);
  if (!verdict) return null;
  const [seen] =
    item.kind === "models" ? [] : RELEASED_STORES[item.kind].pinned(reviewState.database, [verdict]);
  const content = seen?.content ?? null;
  const changed_fields = content ? changedFields(content, item.after.content) : [];
  const lapsed = !stillCounts(reviewState, verdict, item.contributors);
  return { verdict, content, changed_fields, lapsed, is_yours: verdict.reviewer === actor.name };
}

function entryName({ latest }: ReviewState, { kind, id }: ItemKey): string {
  if (kind === "models") return "Models";
  if (kind !== "pair_rules") return nameIn(latest[kind], id);
  const rule = byId(latest.pair_rules, id)?.content;
  return rule ? pairRuleName(latest, rule) : id;
}

/** All of the review page that needs no test run. */
export async function changePage(
  studio: StoresAnd<"models">,
  number: number,
  actor: Actor,
): Promise<ChangePage> {
  const change = await readChange(studio.database, number);
  const { verdicts, comments } = change;
  const reviewState = await readReviewState(studio);
  const assessment = await assess(reviewState, waitingIn(reviewState, change), verdicts);
  const items = assessment.items.map(
    (item): PageItem => ({
      ...item,
      you: eligibilityOf(actor, item, reviewState),
      effects: item.kind === "behaviors" ? effectsOf(item, reviewState.live, assessment.proposed) : [],
      earlier_review: earlierReview(reviewState, item, verdicts, actor),
    }),
  );
  return {
    ...summarize(reviewState, change, items, actor),
    items: items.sort(riskiestFirst),
    ready: await readyPart(reviewState, assessment, verdicts),
    entries: change.entries.map((entry) => ({ ...entry, name: entryName(reviewState, entry) })),
    verdicts,
    comments,
  };
}
