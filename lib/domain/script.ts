import { z } from "zod";
import { messageTextSchema, signalsSchema } from "./conversation";
import { LIMITS } from "./limits";

export const MAX_TURNS = LIMITS.messagesPerConversation / 2;

export const spokenTextSchema = messageTextSchema.trim().min(1, "cannot be empty");

export const scriptTurnSchema = z.strictObject({
  text: spokenTextSchema,
  signals: signalsSchema.default({}),
  /** What the agent said. Without it, the chat model replies, if there is one. */
  reply: spokenTextSchema.optional(),
});
export type ScriptTurn = z.infer<typeof scriptTurnSchema>;

/** The user's side of a conversation, ready to be played. */
export const scriptSchema = z.strictObject({
  /** What the agent said before the user's first message. */
  opening: messageTextSchema.default(""),
  turns: z
    .array(scriptTurnSchema)
    .min(1, "has no user turn")
    .max(MAX_TURNS, `has more than ${MAX_TURNS.toLocaleString("en")} turns`),
});
export type Script = z.infer<typeof scriptSchema>;
