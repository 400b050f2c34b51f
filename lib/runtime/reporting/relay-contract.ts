import { z } from "zod";
import { messageSchema } from "@/lib/domain/conversation";
import { idSchema, nameSchema } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Escalation } from "@/lib/domain/trace";

const escalationSchema = z.object({
  target: nameSchema.nullable(),
  cause: z.discriminatedUnion("code", [
    z.object({ code: z.literal("behavior_started"), behavior: nameSchema }),
    z.object({ code: z.literal("turn_limit"), behavior: nameSchema, turns: z.int() }),
    z.object({
      code: z.literal("low_confidence"),
      source: z.string(),
      confidence: z.number(),
      needed: z.number(),
    }),
    z.object({ code: z.literal("condition_met"), behavior: nameSchema.optional(), condition: z.string() }),
    z.object({ code: z.literal("tool_failed"), behavior: nameSchema.optional(), tools: z.array(nameSchema) }),
    z.object({ code: z.literal("reply_failed"), behavior: nameSchema.optional() }),
  ]),
  summary: z.object({
    reason: z.string(),
    behaviors: z.array(z.string()),
    state: z.string().nullable(),
    intent: z.string().nullable(),
    findings: z.array(z.object({ text: z.string(), source: z.string(), confidence: z.number() })),
    attempts: z.int().min(0),
    messages: z.array(messageSchema),
  }),
}) satisfies z.ZodType<Escalation>;

export const relayedEscalationSchema = z.object({
  id: idSchema.describe("One that is sent again is delivered once."),
  at: z.iso.datetime().describe("When it was raised."),
  service: z.object({ id: idSchema, name: nameSchema }),
  release: z.object({ number: z.int().min(1), hash: z.string() }),
  conversation_id: idSchema.nullable(),
  user: z.string().max(LIMITS.endUser).nullable().default(null).describe("Whom a gateway request named."),
  turn: z.int().min(1),
  turn_id: idSchema.nullable().default(null).describe("As the caller was given it."),
  escalation: escalationSchema,
});
export type RelayedEscalation = z.infer<typeof relayedEscalationSchema>;

export const relayAnswerSchema = z.object({
  delivered: z.boolean().describe("Whether the agent may say that a hand-off was sent."),
});
