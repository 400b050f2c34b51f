import { isDeepStrictEqual } from "node:util";
import { listed } from "@/lib/checks/text/wording";
import { type Behavior, isOverride, isProtected, isSafeguard, PRIORITIES } from "@/lib/domain/behavior";
import type { ReleaseContent } from "@/lib/domain/release";
import { nameIn } from "./drafts";
import { type ReviewReason, when } from "./reasons";

function lost<Entry>(before: readonly Entry[], after: readonly Entry[]): Entry[] {
  return before.filter((entry) => !after.some((kept) => isDeepStrictEqual(kept, entry)));
}

function urgency({ tags }: Behavior): number {
  return tags.priority === null ? -PRIORITIES.length : -PRIORITIES.indexOf(tags.priority);
}

/** Each way in which it may now fire less, end sooner or do less. */
function narrowings(before: Behavior, after: Behavior): string[] {
  const loses = (listOf: (behavior: Behavior) => readonly unknown[]): boolean =>
    lost(listOf(before), listOf(after)).length > 0;
  const moves = (field: keyof Behavior): boolean => !isDeepStrictEqual(before[field], after[field]);
  const found = {
    "It is no longer a safeguard.": isSafeguard(before) && !isSafeguard(after),
    "It is no longer an override.": isOverride(before) && !isOverride(after),
    "Its priority is lower.": urgency(after) < urgency(before),
    "It loses or changes triggers.": loses((side) => [
      ...side.conversation_triggers,
      ...side.targeted_triggers,
    ]),
    "It loses or changes keywords.": loses(({ keywords }) => keywords),
    "It gains counter-examples, which can keep it from firing.":
      lost(after.counter_examples, before.counter_examples).length > 0,
    "Its threshold may be harder to reach.":
      moves("threshold") && (after.threshold ?? 1) > (before.threshold ?? 0),
    "Its conditions change.": moves("conditions") && after.conditions.rules.length > 0,
    "It may end sooner.": moves("exit") || (after.once_per_conversation && !before.once_per_conversation),
    "It loses examples that test it.": loses(({ examples }) => examples),
    "It loses required wording.": loses(({ action }) => action.required_wording),
    "It no longer escalates.": before.action.escalate_to !== "" && after.action.escalate_to === "",
  };
  return Object.entries(found).flatMap(([message, holds]) => (holds ? message : []));
}

/** What a protected behavior that is live would lose. These only word and rank the review: any edit needs one. */
export function weakenings(before: Behavior, after: Behavior, { services }: ReleaseContent): ReviewReason[] {
  if (!isProtected(before) || !before.is_active || before.is_archived) return [];
  const left = lost(before.applied_to_services, after.applied_to_services).map((id) => nameIn(services, id));
  return [
    ...when(after.is_archived, "removed", "It is archived, and would stop running."),
    ...when(!after.is_archived && !after.is_active, "removed", "It is inactive, and would stop running."),
    ...when(left.length > 0, "removed", `It is taken off ${listed(left)}.`),
    ...narrowings(before, after).map((message): ReviewReason => ({ code: "weakened", message })),
  ];
}
