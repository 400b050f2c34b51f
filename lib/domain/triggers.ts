import { z } from "zod";
import { phrasesSchema, text, thresholdSchema } from "./fields";
import { LIMITS } from "./limits";

export const TARGET_NAMES = {
  user_message: "the user's message",
  history: "recent history",
  agent_reply: "the agent's last reply",
  sub_task: "the sub-task",
  variable: "a variable",
} as const;
export type TriggerTarget = keyof typeof TARGET_NAMES;
export const TARGETS = Object.keys(TARGET_NAMES) as TriggerTarget[];

const aimed = {
  target: z.enum(TARGETS).default("user_message"),
  /** Its name, when the target is a variable. */
  variable: text(LIMITS.name).default(""),
};

export const keywordTriggerSchema = z.strictObject({
  words: phrasesSchema,
  match: z.enum(["any", "all"]).default("any"),
  case_sensitive: z.boolean().default(false),
  whole_words: z.boolean().default(true),
  /** Fires whatever a selector or a counter-example would say. */
  guaranteed: z.boolean().default(false),
  ...aimed,
});
export type KeywordTrigger = z.infer<typeof keywordTriggerSchema>;

/** Phrases matched by meaning against one target, at a threshold of their own. */
export const targetedTriggerSchema = z.strictObject({
  phrases: phrasesSchema,
  /** Null uses the behavior's. */
  threshold: thresholdSchema,
  ...aimed,
});
export type TargetedTrigger = z.infer<typeof targetedTriggerSchema>;
