import { type Behavior, isGuard, isOverride, isProtected, isSafeguard } from "@/lib/domain/behavior";
import { forerunnersOf } from "@/lib/domain/conditions";
import { listed } from "@/lib/domain/display";
import { isSameName } from "@/lib/domain/fields";
import type { ReleaseContent } from "@/lib/domain/release";
import { BEHAVIOR_EXPECTATIONS, isSafetyCase } from "@/lib/domain/scenario";
import { inUse } from "@/lib/domain/snapshot";
import { behaviorWeakenings, serviceWeakenings } from "@/lib/domain/weakening";
import { byId, type Draft, type DraftOf, nameIn, sidesOf } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";
import { bindingCases } from "./kept-cases";
import { type ReviewReason, when } from "./reasons";
import { changedFields, servicesOf } from "./relations";
import { stoppedBeforeReasons } from "./stopped-before";
import { suspicionsOf } from "./suspicions";

/** What a protected behavior that is live would lose. These only word and rank the review: any edit needs one. */
function weakenings(before: Behavior, after: Behavior, { services }: ReleaseContent): ReviewReason[] {
  return behaviorWeakenings(before, after, services);
}

function behaviorReasons(draft: DraftOf<"behaviors">, reviewState: ReviewState): ReviewReason[] {
  const { before, after } = draft;
  const sides = sidesOf(draft);
  const changesTools = ({ action }: Behavior): boolean =>
    action.add_tools.length + action.remove_tools.length > 0;
  function trait(
    has: (behavior: Behavior) => boolean,
    code: ReviewReason["code"],
    now: string,
    then: string,
  ): ReviewReason[] {
    return when(sides.some(has), code, has(after.content) ? now : then);
  }
  return [
    ...(before ? weakenings(before.content, after.content, reviewState.live) : []),
    ...trait(isOverride, "override", "It overrides base guidelines.", "Its live version is an override."),
    ...trait(isSafeguard, "safeguard", "It is a safeguard.", "Its live version is a safeguard."),
    ...trait(isGuard, "fixed_reply", "It gives a fixed reply.", "Its live version gives a fixed reply."),
    ...trait(changesTools, "tools", "It adds or removes a tool.", "Its live version adds or removes a tool."),
  ];
}

/** When it applies decides when they do. */
function followerReasons({ id }: Draft, { live }: ReviewState, proposed: ReleaseContent): ReviewReason[] {
  const behaviors = inUse([...live.behaviors, ...proposed.behaviors]);
  const followers = behaviors
    .filter(({ content }) => isProtected(content) && forerunnersOf(content.conditions, behaviors).has(id))
    .map(({ content }) => content.name);
  const message = `A condition of ${listed([...new Set(followers)])} depends on whether it has applied.`;
  return when(followers.length > 0, "followed", message);
}

/** Those that are protected, live or as proposed. One that is in neither is judged by its draft. */
function protectedAmong(
  ids: readonly string[],
  { live, latest }: ReviewState,
  proposed: ReleaseContent,
): string[] {
  return [...new Set(ids)]
    .filter((id) => {
      const versions = [byId(live.behaviors, id), byId(proposed.behaviors, id) ?? byId(latest.behaviors, id)];
      return versions.some((version) => version && isProtected(version.content));
    })
    .map((id) => nameIn(latest.behaviors, id));
}

async function scenarioReasons(
  draft: DraftOf<"scenarios">,
  reviewState: ReviewState,
  proposed: ReleaseContent,
): Promise<ReviewReason[]> {
  const { before, after } = draft;
  const expected = sidesOf(draft).flatMap(({ turns }) =>
    turns.flatMap(({ expect }) => BEHAVIOR_EXPECTATIONS.flatMap((list) => expect[list])),
  );
  const tested = protectedAmong(expected, reviewState, proposed);
  const { is_safety, is_archived, known_gap } = after.content;
  const gap = when(
    is_safety && known_gap !== "",
    "known_gap",
    "It is a known gap, so its failure blocks nothing.",
  );
  if (before && isSafetyCase(before.content)) {
    if (is_archived || !is_safety) return [{ code: "removed", message: "It would leave the safety suite." }];
    return [{ code: "test_changed", message: "It changes a case of the safety suite." }, ...gap];
  }
  if (is_safety) return [{ code: "test", message: "It joins the safety suite." }, ...gap];
  const kept = (await bindingCases(reviewState)).find(({ scenario_id }) => scenario_id === draft.id);
  if (kept)
    return [
      { code: "removed", message: `${kept.reviewer} added it as a safety case, and it is no longer one.` },
    ];
  if (before?.content.is_safety) return [{ code: "test", message: "It was a case of the safety suite." }];
  return when(tested.length > 0, "test", `It tests ${listed(tested)}.`);
}

function serviceReasons({ before, after }: DraftOf<"services">, { latest }: ReviewState): ReviewReason[] {
  if (!before) return [{ code: "service", message: "It is a new service." }];
  const [old, next] = [before.content, after.content];
  const fields = changedFields(old, next).map((field) => field.replace(/^is_/, "").replaceAll("_", " "));
  return [
    ...serviceWeakenings(old, next, latest.behaviors),
    { code: "service", message: `It changes a service${fields.length > 0 ? `: ${listed(fields)}` : ""}.` },
  ];
}

async function ownReasons(
  draft: Draft,
  reviewState: ReviewState,
  proposed: ReleaseContent,
): Promise<ReviewReason[]> {
  switch (draft.kind) {
    case "models":
      return [
        {
          code: "models",
          message: "It changes a model that picks behaviors, so earlier test results no longer count.",
        },
      ];
    case "services":
      return serviceReasons(draft, reviewState);
    case "behaviors":
      return behaviorReasons(draft, reviewState);
    case "pair_rules": {
      const ranked = protectedAmong(
        sidesOf(draft).flatMap(({ winner, loser }) => [winner, loser]),
        reviewState,
        proposed,
      );
      return when(ranked.length > 0, "pair_rule", `It ranks ${listed(ranked)}.`);
    }
    case "scenarios":
      return scenarioReasons(draft, reviewState, proposed);
    case "personas":
      return [{ code: "test_changed", message: "A case of the safety suite runs with this persona." }];
  }
}

function serviceRequests(draft: Draft, { live }: ReviewState, proposed: ReleaseContent): ReviewReason[] {
  const domains = draft.kind === "behaviors" ? sidesOf(draft).flatMap(({ tags }) => tags.domain ?? []) : [];
  return servicesOf(draft, live, proposed).flatMap((id) => {
    const policies = [live, proposed].flatMap(({ services }) => byId(services, id)?.content.review ?? []);
    const subject = policies.some(({ everything }) => everything)
      ? "everything"
      : domains.find((domain) =>
          policies.some((policy) => policy.domains.some((one) => isSameName(one, domain))),
        );
    const message = `${nameIn(proposed.services, id)} asks for review of ${subject}.`;
    return when(subject !== undefined, "service_asks", message);
  });
}

/** Why the draft needs approval. With no reason, it ships on green checks. */
export async function classify(
  draft: Draft,
  reviewState: ReviewState,
  proposed: ReleaseContent,
  contributors: readonly string[],
): Promise<ReviewReason[]> {
  const own = [
    ...(await stoppedBeforeReasons(reviewState, draft, contributors)),
    ...(await ownReasons(draft, reviewState, proposed)),
  ];
  const isMerge = draft.kind === "behaviors" && !sidesOf(draft).some(isProtected);
  if (!isMerge && own.length > 0) return own;
  const suspicions = isMerge ? await suspicionsOf(reviewState, proposed, draft.id, contributors) : [];
  const followed = isMerge ? followerReasons(draft, reviewState, proposed) : [];
  return [...own, ...suspicions, ...followed, ...serviceRequests(draft, reviewState, proposed)];
}
