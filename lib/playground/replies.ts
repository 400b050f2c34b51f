import type { Turn } from "@/db/conversation-store";

/** A typed reply stands in for a model's only where the model gave none, or did not finish. */
export function acceptsTypedReply({ reply, stopped, trace }: Turn): boolean {
  return reply?.by !== "model" || stopped || Boolean(trace.reply?.failure);
}
