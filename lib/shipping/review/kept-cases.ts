import { listKeptCases } from "@/db/change-store";
import { perObject } from "@/lib/domain/cache";
import { type ItemKey, type KeptCase, keyOf } from "@/lib/domain/change";
import { byId, type Draft, keyFields, nameIn } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";

export interface MissingCase extends ItemKey {
  message: string;
}

/** A tie rests while its case is live, since the suite runs it, and binds again if the case is taken back. */
export const bindingCases = perObject(async ({ database, live }: ReviewState) =>
  (await listKeptCases(database)).filter(({ scenario_id }) => !byId(live.scenarios, scenario_id)),
);

/** The safety cases that reviewers tied to any of these items, and that are neither live nor among them. */
export async function casesLeftOut(
  reviewState: ReviewState,
  items: readonly ItemKey[],
): Promise<MissingCase[]> {
  const { latest } = reviewState;
  const keys = new Set(items.map(keyOf));
  const missing = (await bindingCases(reviewState))
    .filter((kept) => keys.has(keyOf(kept)))
    .map(({ scenario_id: id, reviewer }): MissingCase => {
      const message = `${reviewer} added the safety case "${nameIn(latest.scenarios, id)}". Only a reviewer can leave it out.`;
      return { kind: "scenarios", id, message };
    })
    .filter((one) => !keys.has(keyOf(one)));
  return [...new Map(missing.map((one) => [one.id, one])).values()];
}

/** Ties each new safety case that a reviewer adds to the other drafts, in whatever change they later are. */
export function casesToKeep(
  drafts: readonly Draft[],
  held: ReadonlySet<string>,
  reviewer: string,
): KeptCase[] {
  const added = drafts.filter(
    (draft) =>
      draft.kind === "scenarios" && !draft.before && draft.after.content.is_safety && !held.has(keyOf(draft)),
  );
  return added.flatMap((one) =>
    drafts
      .filter((draft) => draft !== one)
      .map((draft) => ({ ...keyFields(draft), scenario_id: one.id, reviewer })),
  );
}
