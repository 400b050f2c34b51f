import { createRoute } from "@hono/zod-openapi";
import { pastTurnStore } from "@/db/past-turn-store";
import {
  overrideTurnsAnswerSchema,
  overrideTurnsRequestSchema,
} from "@/lib/runtime/continuity/override-turns";
import { answer, createRouter, jsonBody, requires } from "../route";

export const overrideTurnRoutes = createRouter().openapi(
  createRoute({
    method: "post",
    path: "/",
    operationId: "shareOverrideTurnsAsReplica",
    tags: ["Replicas"],
    summary: "Keep or find the turns that began to hold an override, or on which an app ended one",
    description: "`behavior-studio serve` calls this.",
    ...requires("run"),
    request: { body: jsonBody(overrideTurnsRequestSchema) },
    responses: { 200: answer("Those of the conversation, newest first", overrideTurnsAnswerSchema) },
  }),
  async (context) => {
    const { scope, add } = context.req.valid("json");
    const store = pastTurnStore(context.var.studio.database);
    const apart = `replicas ${scope}`;
    // Retention goes by this, so it is not left to a replica's clock.
    const at = new Date().toISOString();
    if (add) await store.add(apart, add.conversation_id, { ...add.turn, at });
    return context.json({ turns: await store.read(apart) }, 200);
  },
);
