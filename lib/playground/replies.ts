import type { Turn } from "@/db/conversation-store";
import type { Trace } from "@/lib/domain/trace";

/** A reply that the engine gave, fixed or written, comes before the script's. */
export function replyOf({ reply }: Trace, scripted: string | undefined): Turn["reply"] {
  if (reply?.text) return { by: reply.model === null ? "fixed" : "model", text: reply.text };
  return scripted ? { by: "script", text: scripted } : null;
}

/** A typed reply never replaces a fixed one, and stands in for a model's only where that did not finish. */
export function acceptsTypedReply({ reply, stopped, trace }: Turn): boolean {
  if (reply?.by === "fixed") return false;
  return reply?.by !== "model" || stopped || Boolean(trace.reply?.failure);
}
