import { z } from "zod";

const ESCALATION_POLICIES = ["on_request", "when_stuck", "offer_now"] as const;

/** A behavior's values lie over the state's, and those over the service's. Null changes nothing. */
export const turnPolicySchema = z.strictObject({
  max_reply_words: z.int().min(1).max(10_000).nullable().default(null),
  /** How long a voice agent waits in silence before it takes the user to have finished. */
  end_of_turn_wait_ms: z.int().min(0).max(60_000).nullable().default(null),
  /** How readily the agent offers a person. */
  escalation: z.enum(ESCALATION_POLICIES).nullable().default(null),
});
export type TurnPolicy = z.infer<typeof turnPolicySchema>;
