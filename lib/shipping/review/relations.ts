import { isDeepStrictEqual } from "node:util";
import { type Behavior, isProtected, runsOn } from "@/lib/domain/behavior";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { followedBy } from "@/lib/domain/conditions";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Service } from "@/lib/domain/service";
import type { Version } from "@/lib/domain/snapshot";
import { byId, type Draft, type DraftOf, sidesOf } from "@/lib/workspace/drafts";
import { isBarred, type ReviewState } from "@/lib/workspace/review-state";

/** The ids of the services that the item bears on, before or after. */
export function servicesOf(draft: Draft, live: ReleaseContent, proposed: ReleaseContent): string[] {
  const both = [live, proposed];
  const homesOf = (behaviorId: string): string[] =>
    both.flatMap(({ behaviors }) => byId(behaviors, behaviorId)?.content.applied_to_services ?? []);
  function all(): string[] {
    switch (draft.kind) {
      case "models":
        return both.flatMap(({ services }) => services.map(({ id }) => id));
      case "services":
        return [draft.id];
      case "behaviors":
        return sidesOf(draft).flatMap(({ applied_to_services }) => applied_to_services);
      case "pair_rules":
        return sidesOf(draft).flatMap(({ winner, loser }) => [...homesOf(winner), ...homesOf(loser)]);
      case "scenarios":
        return sidesOf(draft).map(({ service }) => service);
      case "personas":
        return both.flatMap(({ scenarios }) =>
          scenarios.flatMap(({ content }) => (content.persona === draft.id ? content.service : [])),
        );
    }
  }
  return [...new Set(all())].sort();
}

function referencesOf(draft: Draft): ItemKey[] {
  const behavior = (id: string): ItemKey => ({ kind: "behaviors", id });
  const service = (id: string): ItemKey => ({ kind: "services", id });
  if (draft.kind === "models" || draft.kind === "personas" || draft.after.content.is_archived) return [];
  switch (draft.kind) {
    case "services":
      return draft.after.content.required_safeguards.map(behavior);
    case "behaviors":
      return [
        ...draft.after.content.applied_to_services.map(service),
        ...followedBy(draft.after.content.conditions).map(behavior),
      ];
    case "pair_rules":
      return [draft.after.content.winner, draft.after.content.loser].map(behavior);
    case "scenarios": {
      const { turns, service: home } = draft.after.content;
      return [
        service(home),
        ...turns.flatMap(({ expect }) => [...expect.selected, ...expect.in_pool]).map(behavior),
      ];
    }
  }
}

/** The drafts that this one refers to and that are not live yet. It cannot ship without them. */
export function prerequisitesOf(reviewState: ReviewState, draft: Draft): Draft[] {
  const referred = new Set(referencesOf(draft).flatMap((key) => reviewState.drafts.get(keyOf(key)) ?? []));
  return [...referred].filter(({ before, after }) => before === null && !isBarred(reviewState, after));
}

/** Fields of a service that say nothing about what its behaviors displace, keep or can call on. */
const NOT_BUILT_ON: readonly string[] = [
  "name",
  "description",
  "matching",
  "required_safeguards",
  "review",
  "sample_messages",
] satisfies (keyof Service)[];

/** The fields, at the top level, in which two versions differ. */
export function changedFields(before: object, after: object): string[] {
  const [earlier, later] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...later.keys(), ...earlier.keys()])].filter(
    (field) => !isDeepStrictEqual(earlier.get(field), later.get(field)),
  );
}

/** The protected behaviors that were approved against what this draft changes in their service. */
export function dependentsOf(
  { id, before, after }: DraftOf<"services">,
  proposed: ReleaseContent,
): Version<Behavior>[] {
  if (!before || after.content.is_archived) return [];
  if (changedFields(before.content, after.content).every((field) => NOT_BUILT_ON.includes(field))) return [];
  return proposed.behaviors.filter(({ content }) => isProtected(content) && runsOn(content, id));
}
