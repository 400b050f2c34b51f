import { createRoute, z } from "@hono/zod-openapi";
import { addDecisions, addOutcome, rateDecision } from "@/db/decision-store";
import { decisionSchema, isSimulated, ratingSchema, storedDecisionSchema } from "@/lib/domain/decision";
import { idSchema } from "@/lib/domain/fields";
import { pageSchema } from "@/lib/domain/paging";
import { outcomeSchema } from "@/lib/domain/rollout";
import {
  decisionQuery,
  forgetConversation,
  lookUpConversations,
  lookUpDecisions,
  touchedQuery,
} from "@/lib/monitoring/insights/lookup";
import { AT_ONCE } from "@/lib/runtime/reporting/record-queue";
import { clockLag } from "@/lib/runtime/studio-link";
import { answer, createRouter, idParams, jsonBody, requires } from "../route";

const tags = ["Decisions"];

const touchedSchema = z.object({
  conversation_id: z.string(),
  turns: z.int(),
  first_at: z.iso.datetime(),
  last_at: z.iso.datetime(),
});

const feedbackSchema = z
  .strictObject({
    turn_id: z.uuid().optional().describe("The `id` of a turn, or the gateway's `x-studio-turn` header."),
    rating: ratingSchema.optional(),
    conversation_id: idSchema.optional().describe("For an outcome, in place of `turn_id`."),
    outcome: outcomeSchema
      .optional()
      .describe("Something that you want more of, such as `resolved` or `purchased`."),
  })
  .superRefine(({ turn_id, rating, conversation_id, outcome }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (!rating && !outcome) refuse("rating", "is needed, unless there is an outcome");
    if (!turn_id && rating) refuse("turn_id", "is needed for a rating");
    else if (!turn_id && !conversation_id) refuse("turn_id", "is needed, unless there is a conversation_id");
  });

const relayedSchema = z.object({
  decisions: z.array(z.unknown()).max(AT_ONCE.records),
  dropped: z
    .int()
    .min(0)
    .max(2 ** 32),
});

export const decisionResource = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/decisions",
      operationId: "listDecisions",
      tags,
      summary: "Find decisions, the latest first",
      request: { query: decisionQuery },
      responses: { 200: answer("One page", pageSchema(storedDecisionSchema)) },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      return context.json(await lookUpDecisions(studio, actor, context.req.valid("query")), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/conversations",
      operationId: "listConversations",
      tags,
      summary: "List the conversations in which a behavior, or one version of it, applied",
      request: { query: touchedQuery },
      responses: { 200: answer("One page", pageSchema(touchedSchema)) },
    }),
    async (context) =>
      context.json(await lookUpConversations(context.var.studio, context.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      ...requires("configure"),
      method: "delete",
      path: "/conversations/{id}",
      operationId: "deleteConversation",
      tags,
      summary: "Delete a conversation's decisions, text, feedback and escalations",
      request: { params: idParams },
      responses: {
        200: answer("How many were deleted", z.object({ decisions: z.int(), escalations: z.int() })),
      },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const conversation_id = context.req.valid("param").id;
      return context.json(await forgetConversation(studio, { conversation_id }, actor.name), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("run"),
      method: "post",
      path: "/feedback",
      operationId: "sendFeedback",
      tags,
      summary: "Send a user's rating of a turn, or a conversation's outcome",
      description:
        "A later rating replaces an earlier one. Feedback counts once its turn has been recorded, and an outcome once for each conversation.",
      request: { body: jsonBody(feedbackSchema) },
      responses: { 200: answer("The feedback is kept", feedbackSchema) },
    }),
    async (context) => {
      const { database } = context.var.studio;
      const given = context.req.valid("json");
      const { turn_id, rating, outcome: name } = given;
      const id = turn_id ?? given.conversation_id;
      if (turn_id && rating) await rateDecision(database, turn_id, rating);
      if (id && name) await addOutcome(database, { of: turn_id ? "turn" : "conversation", id, name });
      return context.json(given, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("run"),
      method: "post",
      path: "/replicas/decisions",
      operationId: "recordAsReplica",
      tags: ["Replicas"],
      summary: "Record decisions that a replica made",
      description:
        "`behavior-studio serve --from` calls this. A decision that cannot be read counts as dropped.",
      request: { body: jsonBody(relayedSchema) },
      responses: { 200: answer("The studio has them", z.object({ accepted: z.int() })) },
    }),
    async (context) => {
      const { decisions, dropped } = context.req.valid("json");
      // Refusing all for the sake of one would block the replica's queue for good.
      const sound = decisions
        .flatMap((decision) => decisionSchema.safeParse(decision).data ?? [])
        .filter(({ traffic }) => !isSimulated(traffic));
      const lost = dropped + decisions.length - sound.length;
      await addDecisions(context.var.studio.database, sound, lost, clockLag(context.req.raw));
      return context.json({ accepted: sound.length }, 200);
    },
  );
