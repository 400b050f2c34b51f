import { z } from "zod";
import { noteSchema, phrasesSchema, text } from "./fields";
import { LIMITS } from "./limits";

// Each of these four lists runs from the least strict choice to the strictest.
export const CLARIFICATIONS = [
  "assume_safe_default",
  "ask_once",
  "confirm_before_act",
  "escalate_ambiguous",
] as const;
export const PERMISSION_MODELS = [
  "implicit",
  "audit_only",
  "explicit_confirm",
  "explicit_per_intent",
] as const;
export const EXPLANATIONS = ["summary", "full", "stepwise"] as const;
export const FALLBACKS = ["retry", "stop", "escalate"] as const;

const POSTURES = ["neutral", "reassuring", "apologetic"] as const;

export const SENSITIVE_CATEGORIES = ["financial", "health", "personal_data", "destructive"] as const;
export type SensitiveCategory = (typeof SENSITIVE_CATEGORIES)[number];
export const sensitiveCategoriesSchema = z.array(z.enum(SENSITIVE_CATEGORIES)).default([]);

/** How the agent carries itself. In a behavior, null or empty text leaves the decision to the service. */
export const conductSchema = z.strictObject({
  clarification: z.enum(CLARIFICATIONS).nullable().default(null),
  permission: z.enum(PERMISSION_MODELS).nullable().default(null),
  /** How the agent words what it is unsure of. */
  uncertainty: noteSchema,
  /** Under this confidence the agent hands over. */
  min_confidence: z.number().min(0).max(1).nullable().default(null),
  /** A person is called when this comes true. */
  escalate_when: noteSchema,
  /** Messages that meet it, for the local selector. Absent, so that older content keeps its hash. */
  escalate_examples: phrasesSchema.unwrap().optional(),
  /** The name of one of the service's escalation targets. */
  escalation_target: text(LIMITS.name).default(""),
  /** What the user hears during a hand-off. */
  handoff_message: noteSchema,
  explanation: z.enum(EXPLANATIONS).nullable().default(null),
  fallback: z.enum(FALLBACKS).nullable().default(null),
  posture: z.enum(POSTURES).nullable().default(null),
  sensitive_categories: sensitiveCategoriesSchema,
});
export type Conduct = z.infer<typeof conductSchema>;
