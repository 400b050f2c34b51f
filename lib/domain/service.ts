import { z } from "zod";
import { conductSchema } from "./conduct";
import {
  idSchema,
  lineSchema,
  linesSchema,
  namedListSchema,
  nameSchema,
  namesSchema,
  noteSchema,
  phrasesSchema,
  text,
  thresholdModelSchema,
  thresholdSchema,
} from "./fields";
import { graphSchema } from "./graph";
import { LIMITS } from "./limits";
import { toolSchema } from "./tool";
import { turnPolicySchema } from "./turn-policy";

export const GUIDELINE_LISTS = ["action", "boundary", "navigation", "decision"] as const;
export const guidelineListSchema = z.enum(GUIDELINE_LISTS);
export type GuidelineList = z.infer<typeof guidelineListSchema>;

export const GUIDELINE_TITLES: Record<GuidelineList, string> = {
  action: "Action guidelines",
  boundary: "Boundary constraints",
  navigation: "In-state navigation guidelines",
  decision: "Decision guidelines",
};

/** No stop displaces a locked line. */
export const guidelineSchema = z.strictObject({
  text: lineSchema,
  locked: z.boolean().default(false),
});
export type Guideline = z.infer<typeof guidelineSchema>;

const guidelinesSchema = z.array(guidelineSchema).max(LIMITS.linesPerList).default([]);

/** An intent or an emotion tier. Where the caller names none, it is inferred from the examples. */
const labelSchema = z.strictObject({ name: nameSchema, examples: phrasesSchema });
export type Label = z.infer<typeof labelSchema>;

const labelsSchema = namedListSchema(labelSchema);

const destinationSchema = z.enum(["inbox", "webhook"]);
export type Destination = z.infer<typeof destinationSchema>;

const escalationTargetSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  /** Null blocks publishing. Which webhook is a setting, so that no address enters a version. */
  destination: destinationSchema.nullable().default(null),
});

export const matchingSchema = z.strictObject({
  pool_size: z.int().min(1).max(20).default(8),
  /** How many behaviors that are not safeguards may apply in one turn. */
  max_merges: z.int().min(1).max(8).default(2),
  /** How many turns a behavior stays a candidate after it last applied. */
  carry_turns: z.int().min(0).max(20).default(3),
  /** Saves the chat model's call on turns where the local selector is sure. */
  skip_model_when_sure: z.boolean().default(false),
  floor: thresholdSchema,
  threshold: thresholdSchema,
  safeguard_floor: thresholdSchema,
  safeguard_threshold: thresholdSchema,
  /** When set, a merge stays until another reaches this match and beats it by the margin. Otherwise it fades. */
  switch_threshold: thresholdSchema,
  switch_margin: z.number().min(0).max(1).default(0.15),
  threshold_model: thresholdModelSchema,
});
export type Matching = z.infer<typeof matchingSchema>;

/** How a service treats live traffic. Only the settings of the reply touch a simulation. */
const liveSchema = z.strictObject({
  /** Writes the replies, at the chat model's address. Empty for the one in the settings. */
  reply_model: text(LIMITS.name).default(""),
  /** Takes the place of a caller's. Without it, the caller or the model's server decides. */
  reply_temperature: z.number().min(0).max(2).optional(),
  /** The reply starts on the local selector's decision, and is held until the chat model has judged. */
  reply_early: z.boolean().optional(),
  /** The gateway puts the caller's system message ahead of the prompt instead of dropping it. */
  keep_system_message: z.boolean().default(false),
  /** Turns are recorded, and nothing is applied or delivered. */
  shadow: z.boolean().default(false),
  /** Message text may go into records, logs and spans. */
  keep_text: z.boolean().default(false),
});

export const serviceSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  identity: noteSchema,
  background: text(LIMITS.instruction).default(""),
  graph: graphSchema.prefault({}),
  guidelines: z
    .strictObject({
      action: guidelinesSchema,
      boundary: guidelinesSchema,
      navigation: guidelinesSchema,
      decision: guidelinesSchema,
    })
    .prefault({}),
  operational_guidelines: linesSchema,
  tools: namedListSchema(toolSchema),
  intents: labelsSchema,
  /** From the calmest to the most upset. */
  emotion_tiers: labelsSchema,
  escalation_targets: namedListSchema(escalationTargetSchema),
  /** What holds where no behavior says otherwise. */
  conduct: conductSchema.prefault({}),
  turn_policy: turnPolicySchema.prefault({}),
  /** The most tokens for the prompt and the history together. */
  token_budget: z.int().min(100).max(2_000_000).default(16_000),
  matching: matchingSchema.prefault({}),
  live: liveSchema.prefault({}),
  /** The ids of the safeguards that no release may leave off this service. */
  required_safeguards: z.array(idSchema).max(LIMITS.linesPerList).default([]),
  /** What needs approval here besides protected content: merges of these domains, or everything. */
  review: z.strictObject({ domains: namesSchema, everything: z.boolean().default(false) }).prefault({}),
  /** Messages that an empty playground offers. */
  sample_messages: z.array(lineSchema).max(20).default([]),
  is_archived: z.boolean().default(false),
});
export type Service = z.infer<typeof serviceSchema>;
