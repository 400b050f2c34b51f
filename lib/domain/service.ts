import { z } from "zod";
import { nameSchema, noteSchema, text, thresholdModelSchema, thresholdSchema } from "./fields";
import { LIMITS } from "./limits";

export const GUIDELINE_LISTS = ["action", "boundary", "navigation", "decision"] as const;
export const guidelineListSchema = z.enum(GUIDELINE_LISTS);
export type GuidelineList = z.infer<typeof guidelineListSchema>;

export const GUIDELINE_TITLES: Record<GuidelineList, string> = {
  action: "Action guidelines",
  boundary: "Boundary constraints",
  navigation: "In-state navigation guidelines",
  decision: "Decision guidelines",
};

const lineSchema = text(LIMITS.note).min(1, "cannot be empty");

/** No stop displaces a locked line. */
export const guidelineSchema = z.strictObject({
  text: lineSchema,
  locked: z.boolean().default(false),
});
export type Guideline = z.infer<typeof guidelineSchema>;

const guidelinesSchema = z.array(guidelineSchema).max(LIMITS.linesPerList).default([]);

export const toolSchema = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, "takes up to 64 letters, digits, - and _"),
  description: noteSchema,
  /** False for a tool that the agent gets only while a behavior adds it. */
  offered_by_default: z.boolean().default(true),
});
export type Tool = z.infer<typeof toolSchema>;

export const matchingSchema = z.strictObject({
  pool_size: z.int().min(1).max(20).default(8),
  /** How many behaviors that are not safeguards may apply in one turn. */
  max_merges: z.int().min(1).max(8).default(2),
  /** How many turns a behavior stays a candidate after it last applied. */
  carry_turns: z.int().min(0).max(20).default(3),
  floor: thresholdSchema,
  threshold: thresholdSchema,
  safeguard_floor: thresholdSchema,
  safeguard_threshold: thresholdSchema,
  threshold_model: thresholdModelSchema,
});
export type Matching = z.infer<typeof matchingSchema>;

export const serviceSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  identity: noteSchema,
  background: text(LIMITS.instruction).default(""),
  graph: z.strictObject({ name: text(LIMITS.name).default(""), description: noteSchema }).prefault({}),
  guidelines: z
    .strictObject({
      action: guidelinesSchema,
      boundary: guidelinesSchema,
      navigation: guidelinesSchema,
      decision: guidelinesSchema,
    })
    .prefault({}),
  operational_guidelines: z.array(lineSchema).max(LIMITS.linesPerList).default([]),
  tools: z.array(toolSchema).max(LIMITS.linesPerList).default([]),
  matching: matchingSchema.prefault({}),
  /** Messages that an empty playground offers. */
  sample_messages: z.array(lineSchema).max(20).default([]),
  is_archived: z.boolean().default(false),
});
export type Service = z.infer<typeof serviceSchema>;
