import { createRoute, z } from "@hono/zod-openapi";
import { type DraftTarget, draftTarget } from "@/lib/authoring/draft-target";
import type { Trial } from "@/lib/authoring/trial";
import { tryMessage } from "@/lib/authoring/try-message";
import { behaviorSchema } from "@/lib/domain/behavior";
import { idSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Studio } from "@/lib/studio/studio";
import { createRouter, idParams, jsonBody, requires, returns } from "./route";

export const draftSchema = z.object({ content: behaviorSchema, service_id: idSchema });

export async function targetFor(
  studio: Studio,
  { id }: z.infer<typeof idParams>,
  { content, service_id }: z.infer<typeof draftSchema>,
): Promise<DraftTarget> {
  return draftTarget(await studio.workspace(), { id, version: 0, content }, service_id);
}

const trialSchema = draftSchema.extend({ message: text(LIMITS.message).min(1, "cannot be empty") });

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
    const { studio } = context.var;
    const body = context.req.valid("json");
    const target = await targetFor(studio, context.req.valid("param"), body);
    const similarity = studio.models.similarity.turns;
    return context.json(await tryMessage(target, body.message, { similarity }), 200);
  },
);
