import { listRolledBack } from "@/db/release-store";
import { behaviorSchema } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { groupBy } from "@/lib/domain/group-by";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { TakenOut } from "@/lib/domain/release";
import { byId, type Draft, nameIn } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";
import { openObjections } from "./objections";
import type { ReviewReason } from "./reasons";

const CAUSES = {
  withdrawal: { code: "was_withdrawn", did: "withdrew" },
  rollback: { code: "was_rolled_back", did: "rolled back" },
  rejected: { code: "was_objected_to", did: "rejected" },
  changes_requested: { code: "was_objected_to", did: "asked for changes to" },
} as const;

/** A version that a reviewer stopped. */
interface StoppedVersion extends Omit<TakenOut, "content"> {
  cause: keyof typeof CAUSES;
  /** A behavior's instruction, normalized. Otherwise empty. */
  wording: string;
}

interface Index {
  byItem: ReadonlyMap<string, StoppedVersion[]>;
  byWording: ReadonlyMap<string, StoppedVersion[]>;
}

function fromRelease(cause: StoppedVersion["cause"], { content, ...taken }: TakenOut): StoppedVersion {
  const instruction = taken.kind === "behaviors" ? behaviorSchema.parse(content).action.instruction : "";
  return { ...taken, cause, wording: normalizePhrase(instruction) };
}

function objectionsTo(
  reviewState: ReviewState,
  key: string,
  contributors: readonly string[],
): StoppedVersion[] {
  return openObjections(reviewState, key, contributors).map(({ decision, instruction, ...verdict }) => ({
    ...verdict,
    cause: decision === "rejected" ? decision : "changes_requested",
    wording: normalizePhrase(instruction ?? ""),
  }));
}

const rolledBack = perObject(async (_owner: object, { database }: ReviewState) =>
  (await listRolledBack(database)).map((one) => fromRelease("rollback", one)),
);

function liveWording({ live }: ReviewState, { id }: ItemKey): string {
  return normalizePhrase(byId(live.behaviors, id)?.content.action.instruction ?? "");
}

const indexOf = perObject(async (reviewState: ReviewState): Promise<Index> => {
  const takenOut = [
    ...reviewState.withdrawn.map((one) => fromRelease("withdrawal", one)),
    // Before a first release, `live` is one object for all studios.
    ...(await rolledBack(reviewState.liveNumber === 0 ? reviewState : reviewState.live, reviewState)),
  ];
  const all = [
    ...takenOut,
    ...[...reviewState.disputes.keys()].flatMap((key) => objectionsTo(reviewState, key, [])),
  ];
  // An instruction that is live in its own behavior is not what was stopped.
  const worded = all.filter((one) => one.wording !== "" && one.wording !== liveWording(reviewState, one));
  return { byItem: groupBy(takenOut, keyOf), byWording: groupBy(worded, ({ wording }) => wording) };
});

/**
 * What a reviewer stopped follows its item, through every change and every edit, until a later version is approved
 * and live. The content itself is followed for good, and so is its instruction under another name.
 */
export async function stoppedBeforeReasons(
  reviewState: ReviewState,
  draft: Draft,
  contributors: readonly string[],
): Promise<ReviewReason[]> {
  const { byItem, byWording } = await indexOf(reviewState);
  const key = keyOf(draft);
  const own = [...(byItem.get(key) ?? []), ...objectionsTo(reviewState, key, contributors)];
  const wording = draft.kind === "behaviors" ? normalizePhrase(draft.after.content.action.instruction) : "";
  const isNewWording = wording !== "" && wording !== liveWording(reviewState, draft);
  const followed = own.filter(
    (one) =>
      one.version > (draft.before?.version ?? 0) ||
      one.hash === draft.after.hash ||
      (isNewWording && one.wording === wording),
  );
  const copied = isNewWording ? (byWording.get(wording) ?? []).filter((one) => keyOf(one) !== key) : [];
  const reasons = [...followed, ...copied].map((one): ReviewReason => {
    const { code, did } = CAUSES[one.cause];
    const what =
      keyOf(one) !== key
        ? `the same instruction in ${nameIn(reviewState.latest.behaviors, one.id)}`
        : one.hash === draft.after.hash || one.version === 0
          ? "this"
          : `its v${one.version}`;
    return { code, message: `${one.reviewer} ${did} ${what}: “${one.reason}”` };
  });
  return [...new Map(reasons.map((reason) => [reason.message, reason])).values()];
}
