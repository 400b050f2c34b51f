import { z } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { readConversation } from "@/db/conversation-store";
import { signalsSchema } from "@/lib/domain/conversation";
import { pageQuery } from "@/lib/domain/paging";
import { conversationsFor, deletableCopies, expectMayDelete, expectMayRead } from "@/lib/playground/access";
import { forget } from "@/lib/playground/forget";
import { type PlaygroundEvent, playTurn, turnRequestSchema } from "@/lib/playground/play-turn";
import { stopTurn } from "@/lib/playground/running-turns";
import { planSchema, startConversation } from "@/lib/playground/start-conversation";
import { discardScript, setNextSignals } from "@/lib/playground/steer";
import { toProblem } from "../problem";
import { createRouter, idParams, route } from "../route";
import { turnRoutes } from "./conversations-turns";

const router = createRouter();

// Before every route of one conversation, so that none can forget it.
router.use("/:id/*", async (context, next) => {
  await expectMayRead(context.var.studio, context.req.param("id"), context.var.actor);
  await next();
});

export const conversationRoutes = router
  .get(
    "/",
    route("read", { query: pageQuery }, ({ studio, actor, query }) => conversationsFor(studio, actor, query)),
  )
  .get(
    "/:id",
    route("read", { params: idParams }, ({ studio, params }) => readConversation(studio.database, params.id)),
  )
  // The ids of its reruns, branches and comparisons that you may delete.
  .get(
    "/:id/copies",
    route("read", { params: idParams }, ({ studio, actor, params }) =>
      deletableCopies(studio, params.id, actor),
    ),
  )
  .delete(
    "/:id",
    route(
      "simulate",
      { params: idParams, query: z.object({ copies: z.enum(["keep", "delete"]).default("keep") }) },
      async ({ studio, actor, params, query, context }) => {
        const withCopies = query.copies === "delete";
        await forget(studio, params.id, { withCopies, actor });
        return context.body(null, 204);
      },
    ),
  )
  // The turn's events as they happen, then `saved` or `failed`.
  .post(
    "/:id/turns",
    route(
      "simulate",
      { params: idParams, body: turnRequestSchema },
      async ({ studio, actor, params, body, context }) =>
        streamSSE(context, async (stream) => {
          const left = new AbortController();
          stream.onAbort(() => left.abort());
          const send = (event: PlaygroundEvent): Promise<void> =>
            stream.writeSSE({ data: JSON.stringify(event) });
          const sender = { name: actor.name, left: left.signal, onEvent: send };
          try {
            const amendment = await playTurn(studio, params.id, body, sender);
            await send({ type: "saved", amendment });
          } catch (error) {
            await send({ type: "failed", ...toProblem(error, studio.log) });
          }
        }),
    ),
  )
  // The running turn, if any, is ending. Its stream says how.
  .post(
    "/:id/stop",
    route("simulate", { params: idParams }, ({ studio, params, context }) => {
      stopTurn(studio, params.id);
      return context.body(null, 204);
    }),
  )
  // A new conversation, with a script that waits to be played.
  .post(
    "/:id",
    route("simulate", { params: idParams, body: planSchema }, ({ studio, actor, params, body }) =>
      startConversation(studio, params.id, body, actor),
    ),
  )
  // The conversation without the turns that were waiting.
  .delete(
    "/:id/script",
    route("simulate", { params: idParams }, async ({ studio, actor, params: { id } }) => {
      await expectMayDelete(studio, id, actor);
      return discardScript(studio, id);
    }),
  )
  // The conversation with the signals for its next turn.
  .put(
    "/:id/next-signals",
    route(
      "simulate",
      { params: idParams, body: z.object({ after_turn: z.int().min(1), signals: signalsSchema }) },
      ({ studio, params, body }) => setNextSignals(studio, params.id, body.after_turn, body.signals),
    ),
  )
  .route("/", turnRoutes);
