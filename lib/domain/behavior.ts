import { z } from "zod";
import {
  idSchema,
  nameSchema,
  noteSchema,
  phrasesSchema,
  text,
  thresholdModelSchema,
  thresholdSchema,
} from "./fields";
import { LIMITS } from "./limits";
import { guidelineListSchema } from "./service";
import { DEFAULT_STOP, isOverrideStop, stopSchema } from "./spectrum";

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

const toolNamesSchema = z.array(nameSchema).max(LIMITS.linesPerList).default([]);

/** The content of one version. Only the name is required, so that a draft can be saved at any point. */
export const behaviorSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  owner: text(LIMITS.name).default(""),
  rationale: noteSchema,
  conversation_triggers: phrasesSchema,
  counter_examples: phrasesSchema,
  threshold: thresholdSchema,
  threshold_model: thresholdModelSchema,
  stop: stopSchema.default(DEFAULT_STOP),
  /** The guideline lists that survive at stop 2. */
  keep: z.array(guidelineListSchema).default(["boundary"]),
  /** Why the base guidelines have to give way, for an override. */
  justification: noteSchema,
  action: z
    .strictObject({
      instruction: text(LIMITS.instruction).default(""),
      add_tools: toolNamesSchema,
      remove_tools: toolNamesSchema,
    })
    .prefault({}),
  exit: z.strictObject({ condition: noteSchema, phrases: phrasesSchema }).prefault({}),
  turn_limit: z.int().min(1).max(1000).nullable().default(null),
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

export function isSafeguard({ tags, dual_purpose }: Behavior): boolean {
  return tags.category === "safety" || tags.category === "compliance" || dual_purpose;
}

/** A critical override does not fade: it holds until it is ended. */
export function isCriticalOverride(behavior: Behavior): boolean {
  return isOverride(behavior) && behavior.tags.priority === "critical";
}

export function isProtected(behavior: Behavior): boolean {
  const { add_tools, remove_tools } = behavior.action;
  return isSafeguard(behavior) || isOverride(behavior) || add_tools.length + remove_tools.length > 0;
}

export function runsOn(behavior: Behavior, serviceId: string): boolean {
  return behavior.is_active && !behavior.is_archived && behavior.applied_to_services.includes(serviceId);
}
