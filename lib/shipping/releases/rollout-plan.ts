import type { Difference, NewRollout } from "@/db/rollout-store";
import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import { testsTier } from "@/lib/domain/conditions";
import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import { StudioError } from "@/lib/domain/errors";
import type { ReleaseContent } from "@/lib/domain/release";
import { servicesInUse } from "@/lib/domain/snapshot";
import { serviceWeakenings } from "@/lib/domain/weakening";
import { servicesOf } from "@/lib/shipping/review/relations";
import { byId, type Draft, differences } from "@/lib/workspace/drafts";
import type { Production } from "@/lib/workspace/review-state";
import { coverageLost } from "./coverage";

export type RolloutPlan = Omit<NewRollout, keyof Difference>;

function isMetByUsers({ kind }: Draft): boolean {
  return kind !== "scenarios" && kind !== "personas";
}

/** Where users would meet a difference. With no service, the two are the same to them. */
export function differenceOf(older: ReleaseContent, newer: ReleaseContent): Difference {
  const drafts = [...differences(older, newer), ...differences(newer, older)].filter(isMetByUsers);
  const behaviors = drafts.flatMap((draft) => {
    if (draft.kind === "pair_rules") return [draft.after.content.winner, draft.after.content.loser];
    return draft.kind === "behaviors" ? draft.id : [];
  });
  const services = drafts.flatMap((draft) => servicesOf(draft, older, newer));
  return { services: [...new Set(services)].sort(), behaviors: [...new Set(behaviors)].sort() };
}

/**
 * The protection that only the newer side may have, in words. No check can tell whether a rewording protects more,
 * so every edit of a safeguard counts.
 */
export function safeguardsGained(older: ReleaseContent, newer: ReleaseContent): string[] {
  const protects = (behavior: Behavior | undefined): boolean =>
    behavior !== undefined && isSafeguard(behavior) && behavior.is_active && !behavior.is_archived;
  const added = coverageLost(newer, older).filter(({ safeguard }) => safeguard);
  const changed = differences(older, newer).flatMap((draft): string[] => {
    const { kind, id, name, before, after } = draft;
    if (kind === "behaviors") {
      const isListed = added.some(({ behavior }) => behavior.id === id);
      return protects(after.content) && !isListed ? [`the new version of the safeguard ${name}`] : [];
    }
    if (kind === "services") {
      const isStricter =
        before && serviceWeakenings(after.content, before.content, newer.behaviors).length > 0;
      return isStricter ? [`the stricter settings of ${name}`] : [];
    }
    if (kind !== "pair_rules") return [];
    const ranked = [after.content.winner, after.content.loser].map(
      (one) => byId(newer.behaviors, one)?.content,
    );
    return ranked.some(protects) ? [`the pair rule ${name}`] : [];
  });
  return [
    ...added.map(({ behavior, service }) => `the safeguard ${behavior.name} on ${service.name}`),
    ...changed,
  ];
}

/** Null if the content can run beside what is live. */
export function whyUnsplittable({ live, liveNumber }: Production, proposed: ReleaseContent): string | null {
  if (liveNumber === 0)
    return "The first release goes to everyone, as there is no older one to run beside it.";
  const [before, after] = [live, proposed].map((side) =>
    servicesInUse(side)
      .map(({ id }) => id)
      .sort()
      .join(),
  );
  if (before !== after)
    return "A service is added or archived for everyone at once, as it has only one side.";
  const [was, is] = [live.models, proposed.models];
  if (
    was.embedding !== is.embedding ||
    !isSameEmbedder(was.embedding_fingerprint ?? "", is.embedding_fingerprint ?? "")
  ) {
    return "A change of embedder goes to everyone at once, as a runtime has only one.";
  }
  if (differenceOf(live, proposed).services.length > 0) return null;
  return "Nothing in this change reaches users, so there are no two sides to compare.";
}

/** Throws a conflict for content that cannot be split in this way. */
export function planRollout(production: Production, proposed: ReleaseContent, plan: RolloutPlan): NewRollout {
  const { live } = production;
  const refusal = (cause: string): StudioError =>
    new StudioError("conflict", `Nothing was published. ${cause}`);
  const cause = whyUnsplittable(production, proposed);
  if (cause) throw refusal(cause);
  const isByTier = plan.audience && testsTier({ on: "user", is: "one_of", ...plan.audience });
  if (isByTier && safeguardsGained(live, proposed).length + safeguardsGained(proposed, live).length > 0) {
    throw refusal(
      "What a user pays never decides which safeguards they get. Choose a share, or another field.",
    );
  }
  return { ...plan, ...differenceOf(live, proposed) };
}
