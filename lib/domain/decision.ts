import { z } from "zod";
import { PERMISSION_MODELS, sensitiveCategoriesSchema } from "./conduct";
import { messageSchema, signalsSchema } from "./conversation";
import { idSchema } from "./fields";
import { userModelSchema } from "./persona";
import { placementSchema } from "./rollout";

/** Every decision belongs to one kind of traffic, and every count is of one kind, so that none is mixed in. */
export const trafficSchema = z
  .string()
  .regex(
    /^(live|shadow|batch:[1-9]\d*:(live|drafts))$/,
    'must be "live", "shadow", "batch:N:live" or "batch:N:drafts"',
  );

export const REAL_TRAFFIC = ["live", "shadow"] as const;

export function isSimulated(traffic: string): boolean {
  return traffic.startsWith("batch:");
}

const codeSchema = z.string().regex(/^[a-z_]{1,40}$/);

const scoreSchema = z.object({
  id: idSchema,
  version: z.int(),
  name: z.string(),
  safeguard: z.boolean(),
  override: z.boolean(),
  score: z.number(),
  confidence: z.number().optional().describe("Absent unless the local selector decided by it."),
  threshold: z.number().nullable().describe("The confidence that it needed."),
  outcome: z.enum(["applied", "rejected", "shut_out", "over_limit", "not_candidate", "unsure"]),
  reason: codeSchema,
  repeat: z.boolean().describe("It had already applied in this conversation."),
  near_miss: z
    .boolean()
    .describe("A safeguard that was unsure, near its threshold or over it, and did not apply."),
});
export type Score = z.infer<typeof scoreSchema>;

const decisionTextSchema = z.object({
  messages: z.array(messageSchema).min(1).describe("The latest messages. The last is the user's."),
  reply: z.string().nullable(),
  prompt: z.string().nullable().describe("Kept only with a reply that the runtime saw."),
  user_model: userModelSchema.optional(),
  signals: signalsSchema.optional(),
});
export type DecisionText = z.infer<typeof decisionTextSchema>;

/** What code held the turn to. */
const enforcementSchema = z.object({
  permission: z.enum(PERMISSION_MODELS).nullable(),
  sensitive_categories: sensitiveCategoriesSchema,
  tools_offered: z.array(z.string()),
  tools_confirmed: z.array(z.string()).describe("Those of them that a confirmation released."),
  corrections: z
    .object({ wording_added: z.int().min(0), sentences_cut: z.int().min(0) })
    .nullable()
    .describe("Null unless a model's reply was checked for required or forbidden wording."),
});
export type Enforcement = z.infer<typeof enforcementSchema>;

const earlyOutcomeSchema = z.object({
  kept: z.boolean().describe("Otherwise it was cancelled unseen."),
  saved_ms: z.number().min(0).describe("How much sooner the first word came."),
  wasted_tokens: z.int().min(0).describe("An estimate of what a cancelled one read and wrote."),
});
/** What became of a reply that was started while the chat model judged. */
export type EarlyOutcome = z.infer<typeof earlyOutcomeSchema>;

/** Outside `text` it holds ids, names of items, numbers and codes, and nothing that anyone said. */
export const decisionSchema = z.object({
  id: idSchema.describe("The id of the turn."),
  at: z.iso.datetime(),
  traffic: trafficSchema,
  source: z.enum(["rest", "gateway", "library", "batch"]),
  service_id: idSchema,
  release: z.int().nullable().describe("Null for a batch run on drafts."),
  rollout: placementSchema
    .extend({ escalated: z.boolean(), reply_failed: z.boolean().optional() })
    .nullish()
    .describe("Where a rollout counts it, if one does."),
  conversation_id: idSchema.nullable(),
  turn: z.int(),
  mode: z.enum(["MERGE", "OVERWRITE"]).nullable(),
  selector: z.enum(["local", "model"]),
  degraded: codeSchema.nullable(),
  engine_ms: z.number().min(0),
  behaviors: z.array(scoreSchema).describe("Those that applied come first, the winner leading."),
  enforcement: enforcementSchema.nullable().default(null),
  early_reply: earlyOutcomeSchema.optional().describe("Goes into the daily counts, and is not kept."),
  weight: z.int().min(1).nullish().describe("If it is a sample, how many turns it counts as."),
  label: z.string().nullable().describe("The behavior that a batch's file expects. Empty expects none."),
  text: decisionTextSchema.nullable().describe("Null unless the service keeps text."),
});
export type DecisionRecord = z.infer<typeof decisionSchema>;

export const ratingSchema = z.enum(["helpful", "unhelpful"]);
export type Rating = z.infer<typeof ratingSchema>;

export const storedDecisionSchema = decisionSchema
  .omit({ early_reply: true })
  .extend({ feedback: ratingSchema.nullable() });
export type StoredDecision = z.infer<typeof storedDecisionSchema>;

const instantSchema = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "must be a date or a time in ISO 8601")
  .transform((instant) => new Date(instant).toISOString());

export const decisionFilterSchema = z.object({
  traffic: trafficSchema.optional().describe("By default `live`, and with a `conversation_id` `shadow` too."),
  conversation_id: idSchema.optional(),
  service_id: idSchema.optional(),
  behavior_id: idSchema.optional().describe("Turns on which this behavior applied."),
  version: z.coerce.number().int().min(1).optional().describe("Needs `behavior_id`."),
  from: instantSchema.optional().describe("Inclusive."),
  to: instantSchema.optional().describe("Exclusive."),
  only: z
    .enum(["near_miss", "unmatched", "degraded", "unhelpful", "corrected", "unsure", "helpful", "sensitive"])
    .optional(),
});
export type DecisionFilter = z.infer<typeof decisionFilterSchema>;

export function appliedIn({ behaviors }: Pick<DecisionRecord, "behaviors">): Score[] {
  return behaviors.filter(({ outcome }) => outcome === "applied");
}

export function unsureOf({ behaviors }: Pick<DecisionRecord, "behaviors">): Score[] {
  return behaviors.filter(({ outcome }) => outcome === "unsure");
}

/** The model left out required wording, or wrote forbidden content. */
export function wasCorrected({ enforcement }: Pick<DecisionRecord, "enforcement">): boolean {
  return Object.values(enforcement?.corrections ?? {}).some((count) => count > 0);
}

export function saidIn({ text }: Pick<DecisionRecord, "text">): string | undefined {
  return text?.messages.at(-1)?.text;
}
