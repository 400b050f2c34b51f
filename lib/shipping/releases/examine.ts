import type { Actor } from "@/lib/accounts/permissions";
import type { ReviewVerdict } from "@/lib/domain/change";
import { type Assessment, assess } from "@/lib/shipping/review/assess";
import { casesLeftOut } from "@/lib/shipping/review/kept-cases";
import type { Draft } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";
import {
  type Blocker,
  barredVersions,
  missingApprovals,
  renamedTools,
  rolloutInTheWay,
  unjudgedConditions,
} from "./blockers";
import { type Inspection, type InspectOptions, inspect } from "./inspect";

export interface Proposal extends InspectOptions {
  drafts: readonly Draft[];
  verdicts: readonly ReviewVerdict[];
  /** Who would publish. */
  actor: Actor;
}

/** All that stands between these drafts and a release. The preview shows `blockers`, and the gate refuses on them. */
export async function examine(
  reviewState: ReviewState,
  { drafts, verdicts, actor, ...options }: Proposal,
): Promise<Assessment & Inspection> {
  options.onProgress?.({ step: "assessing" });
  const { proposed, items } = await assess(reviewState, drafts, verdicts);
  const leftOut = actor.permissions.includes("review") ? [] : await casesLeftOut(reviewState, drafts);
  const inspection = await inspect(reviewState, proposed, options);
  const blockers = [
    ...rolloutInTheWay(reviewState),
    ...missingApprovals(items),
    ...barredVersions(reviewState, proposed),
    ...unjudgedConditions(reviewState.live, proposed),
    ...renamedTools(reviewState.live, proposed),
    ...leftOut.map(({ message, ...item }): Blocker => ({ code: "kept_case", message, item })),
    ...inspection.blockers,
  ];
  return { ...inspection, proposed, items, blockers };
}
