import { z } from "zod";
import { conditionsSchema, mapBehaviors } from "./conditions";
import { conductSchema } from "./conduct";
import {
  idSchema,
  linesSchema,
  nameSchema,
  namesSchema,
  noteSchema,
  phrasesSchema,
  text,
  thresholdModelSchema,
  thresholdSchema,
} from "./fields";
import { injectedResultsSchema } from "./injected-result";
import { LIMITS } from "./limits";
import { normalizePhrase } from "./phrase";
import { guidelineListSchema } from "./service";
import { DEFAULT_STOP, isOverrideStop, stopSchema } from "./spectrum";
import { keywordTriggerSchema, targetedTriggerSchema } from "./triggers";
import { turnPolicySchema } from "./turn-policy";

export const CATEGORIES = ["safety", "compliance", "experience", "enhancement"] as const;
export type Category = (typeof CATEGORIES)[number];

/** Most urgent first. */
export const PRIORITIES = ["critical", "high", "medium", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Tags beyond the three known ones are kept as they are. */
export const tagsSchema = z
  .object({
    category: z.enum(CATEGORIES).nullable().default(null),
    domain: text(LIMITS.name).nullable().default(null),
    priority: z.enum(PRIORITIES).nullable().default(null),
  })
  .catchall(text(LIMITS.name).nullable());

const actionSchema = z.strictObject({
  instruction: text(LIMITS.instruction).default(""),
  add_tools: namesSchema,
  remove_tools: namesSchema,
  /** Makes the behavior a guard: this is the reply, and no model writes one. */
  fixed_reply: noteSchema,
  /** Added to a reply that lacks it. */
  required_wording: linesSchema,
  /** A sentence that holds one of these is cut from the reply. */
  forbidden_content: phrasesSchema,
  /** The name of the escalation target that is told when the behavior begins to apply. */
  escalate_to: text(LIMITS.name).default(""),
  turn_policy: turnPolicySchema.prefault({}),
  results: injectedResultsSchema.default([]),
  /** Facts for the app to add to the user's `memories`. Absent, so that older content keeps its hash. */
  remember: z
    .array(nameSchema)
    .max(LIMITS.factsPerBehavior, `has more than ${LIMITS.factsPerBehavior} facts`)
    .optional(),
});

/** The content of one version. Only the name is required, so that a draft can be saved at any point. */
export const behaviorSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  owner: text(LIMITS.name).default(""),
  rationale: noteSchema,
  /** For reviewers. No model reads them. */
  notes: z
    .strictObject({
      risks: noteSchema,
      guardrails: noteSchema,
      persistence: noteSchema,
      monitoring: noteSchema,
    })
    .prefault({}),
  conversation_triggers: phrasesSchema,
  keywords: z.array(keywordTriggerSchema).max(LIMITS.linesPerList).default([]),
  targeted_triggers: z.array(targetedTriggerSchema).max(LIMITS.linesPerList).default([]),
  /** They narrow the triggers. With no trigger of any kind, they select the behavior on their own. */
  conditions: conditionsSchema.prefault({}),
  /** Messages that it should fire on. They test the behavior and never feed a selector. */
  examples: phrasesSchema,
  counter_examples: phrasesSchema,
  threshold: thresholdSchema,
  threshold_model: thresholdModelSchema,
  /** It joins these, by id or by domain, and does not compete with them. Absent, so that older content keeps its hash. */
  alongside: z
    .strictObject({ behaviors: z.array(idSchema).max(LIMITS.linesPerList).default([]), domains: namesSchema })
    .optional(),
  stop: stopSchema.default(DEFAULT_STOP),
  /** The guideline lists that survive at stop 2. */
  keep: z.array(guidelineListSchema).default(["boundary"]),
  /** Why the base guidelines have to give way, for an override. */
  justification: noteSchema,
  action: actionSchema.prefault({}),
  conduct: conductSchema.prefault({}),
  exit: z.strictObject({ condition: noteSchema, phrases: phrasesSchema }).prefault({}),
  /** After this many turns in a row, an override or a safeguard escalates, and any other behavior ends. */
  turn_limit: z.int().min(1).max(1000).nullable().default(null),
  /** Turns in which it cannot start afresh after it ends. Safeguards have none. */
  cooldown_turns: z.int().min(0).max(1000).default(0),
  /** For a notice: a merge that has applied once is complete. */
  once_per_conversation: z.boolean().default(false),
  applied_to_services: z.array(idSchema).max(LIMITS.linesPerList).default([]),
  tags: tagsSchema.prefault({}),
  /** Serves safety as well as experience, and so counts as a safeguard. */
  dual_purpose: z.boolean().default(false),
  is_active: z.boolean().default(true),
  is_archived: z.boolean().default(false),
});
export type Behavior = z.infer<typeof behaviorSchema>;

export function isOverride(behavior: Behavior): boolean {
  return isOverrideStop(behavior.stop);
}

export function servesSafety({ tags, dual_purpose }: Behavior): boolean {
  return tags.category === "safety" || dual_purpose;
}

export function isSafeguard(behavior: Behavior): boolean {
  return servesSafety(behavior) || behavior.tags.category === "compliance";
}

/** Critical safeguards, other safeguards, the rest. No pair rule lifts a behavior over a lower number. */
export function rankClass(behavior: Behavior): number {
  if (!isSafeguard(behavior)) return 2;
  return behavior.tags.priority === "critical" ? 0 : 1;
}

/** A critical override does not fade: it holds until it is ended. */
export function isCriticalOverride(behavior: Behavior): boolean {
  return isOverride(behavior) && behavior.tags.priority === "critical";
}

/** Whether `once_per_conversation` has an effect. A notice can be complete, and a danger can come back. */
export function canHappenOnce(behavior: Behavior): boolean {
  return !isOverride(behavior) && !servesSafety(behavior);
}

export function isGuard({ action }: Behavior): boolean {
  return action.fixed_reply !== "";
}

/** An override or a guard: where it applies wrongly, the user does not get what they asked for. */
export function takesOver(behavior: Behavior): boolean {
  return isOverride(behavior) || isGuard(behavior);
}

/** Whether `behavior` is too grave for the fixed reply of `guard` to stand in its place. */
export function isCrisisTo(guard: Behavior, behavior: Behavior): boolean {
  if (behavior.tags.category === "safety" && !isSafeguard(guard)) return true;
  return isSafeguard(behavior) && (isOverride(behavior) || behavior.tags.priority === "critical");
}

export function isProtected(behavior: Behavior): boolean {
  const { add_tools, remove_tools } = behavior.action;
  const changesTools = add_tools.length + remove_tools.length > 0;
  return isSafeguard(behavior) || isOverride(behavior) || isGuard(behavior) || changesTools;
}

export function hasTriggers({ conversation_triggers, keywords, targeted_triggers }: Behavior): boolean {
  return (
    conversation_triggers.length > 0 ||
    keywords.some(({ words }) => words.length > 0) ||
    targeted_triggers.some(({ phrases }) => phrases.length > 0)
  );
}

/** Whether `behavior` is set to join `other`, by its id or its domain. */
export function appliesAlongside({ alongside }: Behavior, other: { id: string; content: Behavior }): boolean {
  const { domain } = other.content.tags;
  return Boolean(
    alongside?.behaviors.includes(other.id) ||
      (domain && alongside?.domains.some((one) => normalizePhrase(one) === normalizePhrase(domain))),
  );
}

/** With each other behavior that it names, as a partner or in a condition, replaced. */
export function relinked(behavior: Behavior, replace: (other: string) => string): Behavior {
  const { alongside, conditions } = behavior;
  return {
    ...behavior,
    ...(alongside && { alongside: { ...alongside, behaviors: alongside.behaviors.map(replace) } }),
    conditions: { ...conditions, rules: conditions.rules.map((rule) => mapBehaviors(rule, replace)) },
  };
}

export function runsOn(behavior: Behavior, serviceId: string): boolean {
  return behavior.is_active && !behavior.is_archived && behavior.applied_to_services.includes(serviceId);
}
