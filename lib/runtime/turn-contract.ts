import { z } from "zod";
import { type Continuity, continuitySchema } from "@/lib/domain/continuity";
import { type Message, messageSchema, messageTextSchema, signalsSchema } from "@/lib/domain/conversation";
import { idSchema } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { ReleaseRef } from "@/lib/domain/live-service";
import { userModelSchema } from "@/lib/domain/persona";
import type { Mode } from "@/lib/domain/spectrum";
import type { ReplyChecks, Trace } from "@/lib/domain/trace";
import type { TurnPolicy } from "@/lib/domain/turn-policy";

export const messagesSchema = z
  .array(messageSchema)
  .min(1, "cannot be empty")
  .max(LIMITS.messagesPerConversation, `has more than ${LIMITS.messagesPerConversation} messages`);

/** What a caller may say of a turn beside its messages. */
export const turnContextSchema = z.strictObject({
  user_model: userModelSchema.optional().describe("What you know about the user. Any field is allowed."),
  signals: signalsSchema.optional(),
  conversation_id: idSchema
    .optional()
    .describe("Your own id. It goes into records and escalations, and keeps a retry from escalating twice."),
  user_text: messageTextSchema
    .optional()
    .describe(
      "The user's own words, if the last message wraps them in more. Behaviors are matched on these.",
    ),
});

/** For a server. A program that holds the library simply runs no turn. */
export const passiveSchema = z
  .boolean()
  .optional()
  .describe("Not a turn, but a title or a summary, say. Nothing is selected, recorded or escalated.");

/** The messages as the engine reads them. The last is the user's. */
export function inOwnWords(messages: readonly Message[], user_text: string | undefined): readonly Message[] {
  return user_text === undefined ? messages : messages.with(-1, { role: "user", text: user_text });
}

export const turnRequestSchema = turnContextSchema.extend({
  messages: messagesSchema
    .refine((messages) => messages.at(-1)?.role !== "assistant", "must end with the user's message")
    .describe("The conversation so far. The last message is the user's."),
  continuity: continuitySchema
    .nullish()
    .describe("From the answer to the turn before. Without it, it is rebuilt from the messages."),
});
export type TurnRequest = z.input<typeof turnRequestSchema>;

export interface TurnResult {
  id: string;
  release: ReleaseRef;
  /** In shadow mode all but `trace` and `continuity` is as if no behavior had applied. */
  shadow: boolean;
  /** Names, winner first. */
  behaviors: string[];
  /** Names of those that may apply. The prompt leaves them to your model, and nothing is enforced for them. */
  unsure: string[];
  /** What the reply must end with, word for word, for the user's yes to end a held override. */
  question: string | null;
  /** New facts about the user. Store them, and send them from now on in the user model's `memories`. */
  remember: string[];
  mode: Mode | null;
  /** The system prompt. */
  prompt: string;
  /** Those of the service's tools that the agent may have on this turn. */
  tools: { name: string; description: string }[];
  turn_policy: TurnPolicy;
  /** The whole reply. Show it, and call no model. */
  fixed_reply: string | null;
  /** What to hold the model's reply to. */
  checks: ReplyChecks;
  trace: Trace;
  /** Send it with the next turn. */
  continuity: Continuity;
}

/** The answer to a request that is not a turn. Its `continuity` is the one that it came with. */
export interface PassiveResult extends Omit<TurnResult, "trace" | "continuity"> {
  trace: null;
  continuity: Continuity | null;
}
