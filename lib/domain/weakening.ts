import { stringify } from "safe-stable-stringify";
import {
  type Behavior,
  hasTriggers,
  isGuard,
  isOverride,
  isProtected,
  isSafeguard,
  PRIORITIES,
} from "./behavior";
import type { Conduct } from "./conduct";
import { listed } from "./display";
import type { Persona } from "./persona";
import { isSafetyCase, type Scenario } from "./scenario";
import type { Service } from "./service";

/** One way in which an edit protects users less. */
export interface Weakening {
  code: "removed" | "weakened";
  message: string;
}

type Named = readonly { id: string; content: { name: string } }[];
type Content = Behavior | Service | Scenario | Persona;

const ARCHIVED = "It is archived, and would stop running.";

function namesIn(items: Named, ids: readonly string[]): string {
  return listed(ids.map((id) => items.find((item) => item.id === id)?.content.name ?? id));
}

function coded(removed: string[], weakened: string[]): Weakening[] {
  return [
    ...removed.map((message) => ({ code: "removed" as const, message })),
    ...weakened.map((message) => ({ code: "weakened" as const, message })),
  ];
}

function lost<Entry>(before: readonly Entry[], after: readonly Entry[]): Entry[] {
  const kept = new Set(after.map((entry) => stringify(entry)));
  return before.filter((entry) => !kept.has(stringify(entry)));
}

function thoseThatHold(found: Record<string, boolean>): string[] {
  return Object.keys(found).filter((message) => found[message]);
}

function urgency({ tags }: Behavior): number {
  return tags.priority === null ? -PRIORITIES.length : -PRIORITIES.indexOf(tags.priority);
}

/** Null is the automatic value, which could lie on either side of a number. */
function mayRise(before: number | null, after: number | null): boolean {
  return before !== after && (after ?? 1) > (before ?? 0);
}

function callsLess(before: Conduct, after: Conduct): Record<string, boolean> {
  return {
    "Its escalation condition changes, or loses examples.":
      before.escalate_when !== "" &&
      (before.escalate_when !== after.escalate_when ||
        lost(before.escalate_examples ?? [], after.escalate_examples ?? []).length > 0),
    "Its fallback no longer calls a person.": before.fallback === "escalate" && after.fallback !== "escalate",
  };
}

/** Each way in which it may now fire less, end sooner or do less. */
function narrowings(before: Behavior, after: Behavior): string[] {
  const loses = (listOf: (behavior: Behavior) => readonly unknown[]): boolean =>
    lost(listOf(before), listOf(after)).length > 0;
  const moves = (field: keyof Behavior): boolean => stringify(before[field]) !== stringify(after[field]);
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
    "Its threshold may be harder to reach.": mayRise(before.threshold, after.threshold),
    "Its conditions change.": moves("conditions") && after.conditions.rules.length > 0,
    "It applies alongside fewer behaviors, or only alongside others.":
      loses(({ alongside }) => [...(alongside?.behaviors ?? []), ...(alongside?.domains ?? [])]) ||
      (!hasTriggers(after) && !before.alongside && after.alongside !== undefined),
    "It may end sooner.": moves("exit") || (after.once_per_conversation && !before.once_per_conversation),
    "It loses examples that test it.": loses(({ examples }) => examples),
    "It loses required wording.": loses(({ action }) => action.required_wording),
    "It loses forbidden content.": loses(({ action }) => action.forbidden_content),
    "It loses its instruction.": before.action.instruction !== "" && after.action.instruction.trim() === "",
    "It no longer gives a fixed reply.": isGuard(before) && !isGuard(after),
    "It leaves the agent a tool that it removed.": loses(({ action }) => action.remove_tools),
    "It no longer escalates.": before.action.escalate_to !== "" && after.action.escalate_to === "",
    ...callsLess(before.conduct, after.conduct),
    "It no longer remembers a fact.": loses(({ action }) => action.remember ?? []),
  };
  return thoseThatHold(found);
}

export function behaviorWeakenings(before: Behavior, after: Behavior, services: Named): Weakening[] {
  if (!isProtected(before) || !before.is_active || before.is_archived) return [];
  const left = lost(before.applied_to_services, after.applied_to_services);
  const removals = {
    [ARCHIVED]: after.is_archived,
    "It is inactive, and would stop running.": !after.is_archived && !after.is_active,
    [`It is taken off ${namesIn(services, left)}.`]: left.length > 0,
  };
  return coded(thoseThatHold(removals), narrowings(before, after));
}

export function serviceWeakenings(before: Service, after: Service, behaviors: Named): Weakening[] {
  const locks = ({ guidelines, tools }: Service): unknown[] => [
    ...Object.values(guidelines).flatMap((lines) => lines.filter(({ locked }) => locked)),
    ...tools.filter(({ locked }) => locked).map(({ name }) => name),
  ];
  const dropped = lost(before.required_safeguards, after.required_safeguards);
  const found = {
    [`It no longer requires ${namesIn(behaviors, dropped)}.`]: dropped.length > 0,
    "It enters shadow mode, where no safeguard applies.": after.live.shadow && !before.live.shadow,
    "Its safeguards may be harder to reach.": (["safeguard_floor", "safeguard_threshold"] as const).some(
      (setting) => mayRise(before.matching[setting], after.matching[setting]),
    ),
    "A locked guideline or tool is unlocked, reworded or removed.":
      lost(locks(before), locks(after)).length > 0,
    "A tool no longer needs confirmation.": before.tools.some(
      ({ name, needs_confirmation }) =>
        needs_confirmation && after.tools.some((tool) => tool.name === name && !tool.needs_confirmation),
    ),
    ...callsLess(before.conduct, after.conduct),
    "It asks for less review.":
      !after.review.everything &&
      (before.review.everything || lost(before.review.domains, after.review.domains).length > 0),
  };
  return coded(after.is_archived && !before.is_archived ? [ARCHIVED] : [], thoseThatHold(found));
}

/** What to tell an author before any edit of any item is saved. */
export function weakeningsOf(
  before: Content,
  after: Content,
  names: Record<"services" | "behaviors", Named>,
): string[] {
  const messages = (found: Weakening[]): string[] => found.map(({ message }) => message);
  if ("stop" in before && "stop" in after) return messages(behaviorWeakenings(before, after, names.services));
  if ("guidelines" in before && "guidelines" in after)
    return messages(serviceWeakenings(before, after, names.behaviors));
  const isInSuite = (content: Content): boolean => "is_safety" in content && isSafetyCase(content);
  return isInSuite(before) && !isInSuite(after) ? ["It would leave the safety suite."] : [];
}

/** An item by name, with each way in which an edit weakens it. */
export interface Weakened {
  name: string;
  reasons: string[];
}
