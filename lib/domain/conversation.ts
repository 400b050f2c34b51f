import { z } from "zod";
import { idSchema, nameSchema } from "./fields";
import { injectedResultsSchema } from "./injected-result";
import { LIMITS } from "./limits";
import { userModelSchema } from "./persona";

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
  /** The name of a state of the context graph. It lasts until something moves it. */
  state: nameSchema.optional(),
  intent: nameSchema.optional(),
  emotion: nameSchema.optional(),
  variables: userModelSchema.optional(),
  sub_task: messageTextSchema.optional(),
  inner_thought: messageTextSchema.optional(),
  results: injectedResultsSchema.optional(),
  /** Names of the tools whose use the user has just confirmed. */
  confirmed_tools: z.array(nameSchema).optional(),
  /** Names of the tools that have failed since the turn before. */
  failed_tools: z.array(nameSchema).max(LIMITS.linesPerList).optional(),
  /** Ids of held overrides that the caller ends before this turn. */
  end_overrides: z.array(idSchema).optional(),
});
export type Signals = z.infer<typeof signalsSchema>;

const TITLE_LENGTH = 80;

export function titleFrom(text: string): string {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.slice(0, TITLE_LENGTH).join("") + (characters.length > TITLE_LENGTH ? "…" : "");
}
