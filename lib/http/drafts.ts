import { createRoute, z } from "@hono/zod-openapi";
import { type Trial, tryMessage } from "@/lib/authoring/try-message";
import { behaviorSchema } from "@/lib/domain/behavior";
import { idSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { createRouter, idParams, jsonBody, requires, returns } from "./route";

const trialSchema = z.object({
  content: behaviorSchema,
  service_id: idSchema,
  message: text(LIMITS.message).min(1, "cannot be empty"),
});

/** Questions about a behavior that is not saved. Nothing here stores it. */
export const draftRoutes = createRouter().openapi(
  createRoute({
    ...requires("simulate"),
    method: "post",
    path: "/{id}/try",
    request: { params: idParams, body: jsonBody(trialSchema) },
    responses: returns<Trial>("How the draft fares on the message"),
  }),
  async (context) => {
    const { content, service_id, message } = context.req.valid("json");
    const draft = { id: context.req.valid("param").id, version: 0, content };
    return context.json(await tryMessage(context.var.studio, draft, service_id, message), 200);
  },
);
