import { changeHolders } from "@/db/change-store";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { byId, keyFields } from "@/lib/workspace/drafts";
import { inheritedSafeguards } from "@/lib/workspace/required-safeguards";
import { isBarred, readReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";

export interface ItemState extends ItemKey {
  name: string;
  /** `live`: it has no draft. `withdrawn`: its latest version is barred, and has to be edited. */
  state: "live" | "draft" | "in_review" | "withdrawn";
  live_version: number | null;
  latest_version: number;
  /** Who saved the latest version. */
  author: string;
  change: number | null;
}

export interface ItemStates {
  /** Null before the first release. */
  release: number | null;
  /** Every draft, then each service, behavior and scenario that is live as it stands. */
  items: ItemState[];
  /** The ids of the safeguards that a new service has to require. */
  inherited_safeguards: string[];
}

/** Live and draft side by side. It needs no model, so a list can ask for it freely. */
export async function itemStates(studio: StoresAnd<"models">): Promise<ItemStates> {
  const reviewState = await readReviewState(studio);
  const holders = await changeHolders(studio.database);
  const drafts = [...reviewState.drafts].map(([key, draft]): ItemState => {
    const { name, before, after } = draft;
    const change = holders.get(key) ?? null;
    const state = isBarred(reviewState, after) ? "withdrawn" : change === null ? "draft" : "in_review";
    const versions = { live_version: before?.version ?? null, latest_version: after.version };
    return { ...keyFields(draft), name, state, ...versions, author: after.author, change };
  });
  const settled = (["services", "behaviors", "scenarios"] as const).flatMap((kind) =>
    reviewState.latest[kind].flatMap(({ id, version, author, content: { name } }): ItemState[] => {
      const live = byId<{ id: string; version: number }>(reviewState.live[kind], id);
      if (!live || reviewState.drafts.has(keyOf({ kind, id }))) return [];
      const versions = { live_version: live.version, latest_version: version };
      return [{ kind, id, name, state: "live", ...versions, author, change: null }];
    }),
  );
  return {
    release: reviewState.liveNumber || null,
    items: [...drafts, ...settled],
    inherited_safeguards: inheritedSafeguards(reviewState.live),
  };
}
