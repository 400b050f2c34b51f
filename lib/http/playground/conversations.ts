import { createRoute, z } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import {
  type Amendment,
  type Conversation,
  type ConversationSummary,
  readConversation,
} from "@/db/conversation-store";
import { signalsSchema } from "@/lib/domain/conversation";
import { conversationsFor, deletableCopies, expectMayDelete, expectMayRead } from "@/lib/playground/access";
import { forget } from "@/lib/playground/forget";
import { type PlaygroundEvent, playTurn, turnRequestSchema } from "@/lib/playground/play-turn";
import { stopTurn } from "@/lib/playground/running-turns";
import { planSchema, startConversation } from "@/lib/playground/start-conversation";
import { discardScript, setNextSignals } from "@/lib/playground/steer";
import { toProblem } from "../problem";
import { createRouter, idParams, jsonBody, requires, returns } from "../route";
import { turnRoutes } from "./conversations-turns";

const router = createRouter();

// Before every route of one conversation, so that none can forget it.
router.use("/:id/*", async (context, next) => {
  await expectMayRead(context.var.studio, context.req.param("id"), context.var.actor);
  await next();
});

export const conversationRoutes = router
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/",
      request: { query: z.object({ limit: z.coerce.number().int().min(1).default(50) }) },
      responses: returns<ConversationSummary[]>("Conversations, most recently used first"),
    }),
    async (context) => {
      const { limit } = context.req.valid("query");
      return context.json(await conversationsFor(context.var.studio, context.var.actor, limit), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{id}",
      request: { params: idParams },
      responses: returns<Conversation>("The conversation and its turns"),
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      return context.json(await readConversation(context.var.studio.database, id), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{id}/copies",
      request: { params: idParams },
      responses: returns<string[]>("The ids of its reruns, branches and comparisons that you may delete"),
    }),
    async (context) =>
      context.json(
        await deletableCopies(context.var.studio, context.req.valid("param").id, context.var.actor),
        200,
      ),
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "delete",
      path: "/{id}",
      request: { params: idParams, query: z.object({ copies: z.enum(["keep", "delete"]).default("keep") }) },
      responses: { 204: { description: "Deleted, with its turns" } },
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { id } = context.req.valid("param");
      const withCopies = context.req.valid("query").copies === "delete";
      await forget(studio, id, { withCopies, actor });
      return context.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/{id}/turns",
      request: { params: idParams, body: jsonBody(turnRequestSchema) },
      responses: { 200: { description: "The turn's events as they happen, then `saved` or `failed`" } },
    }),
    (context) =>
      streamSSE(context, async (stream) => {
        const { studio, actor } = context.var;
        const left = new AbortController();
        stream.onAbort(() => left.abort());
        const send = (event: PlaygroundEvent): Promise<void> =>
          stream.writeSSE({ data: JSON.stringify(event) });
        const sender = { name: actor.name, left: left.signal, onEvent: send };
        try {
          const { id } = context.req.valid("param");
          const amendment = await playTurn(studio, id, context.req.valid("json"), sender);
          await send({ type: "saved", amendment });
        } catch (error) {
          await send({ type: "failed", ...toProblem(error, context.var.studio.log) });
        }
      }),
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/{id}/stop",
      request: { params: idParams },
      responses: { 204: { description: "The running turn, if any, is ending. Its stream says how." } },
    }),
    (context) => {
      stopTurn(context.var.studio, context.req.valid("param").id);
      return context.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/{id}",
      request: { params: idParams, body: jsonBody(planSchema) },
      responses: returns<Conversation>("A new conversation, with a script that waits to be played"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { id } = context.req.valid("param");
      return context.json(await startConversation(studio, id, context.req.valid("json"), actor), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "delete",
      path: "/{id}/script",
      request: { params: idParams },
      responses: returns<Amendment>("The conversation without the turns that were waiting"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { id } = context.req.valid("param");
      await expectMayDelete(studio, id, actor);
      return context.json(await discardScript(studio, id), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "put",
      path: "/{id}/next-signals",
      request: {
        params: idParams,
        body: jsonBody(z.object({ after_turn: z.int().min(1), signals: signalsSchema })),
      },
      responses: returns<Amendment>("The conversation with the signals for its next turn"),
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      const { after_turn, signals } = context.req.valid("json");
      return context.json(await setNextSignals(context.var.studio, id, after_turn, signals), 200);
    },
  )
  .route("/", turnRoutes);
