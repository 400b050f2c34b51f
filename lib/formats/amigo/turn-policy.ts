import { z } from "zod";
import type { TurnPolicy } from "@/lib/domain/turn-policy";

/** The two of Amigo's settings that have a counterpart here. */
export const turnPolicySchema = z
  .object({ max_response_words: z.int().optional(), stt_eot_timeout_ms: z.int().optional() })
  .prefault({});

export function toTurnPolicy(policy: z.infer<typeof turnPolicySchema>): Partial<TurnPolicy> {
  return { max_reply_words: policy.max_response_words, end_of_turn_wait_ms: policy.stt_eot_timeout_ms };
}
