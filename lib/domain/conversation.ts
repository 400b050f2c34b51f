import { z } from "zod";
import { idSchema } from "./fields";
import { LIMITS } from "./limits";

export const messageTextSchema = z
  .string()
  .max(LIMITS.message, `is longer than ${LIMITS.message.toLocaleString("en")} characters`);

export const messageSchema = z.object({
  role: z.enum(["user", "assistant"]),
  text: messageTextSchema,
});
export type Message = z.infer<typeof messageSchema>;

/** What the caller tells the engine about one turn, beside the conversation. */
export const signalsSchema = z.strictObject({
  inner_thought: messageTextSchema.optional(),
  /** Ids of held overrides that the caller ends before this turn. */
  end_overrides: z.array(idSchema).optional(),
});
export type Signals = z.infer<typeof signalsSchema>;
