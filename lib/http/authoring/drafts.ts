import { z } from "@hono/zod-openapi";
import { behaviorSchema } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { idSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Snapshot } from "@/lib/domain/snapshot";
import { type DraftTarget, draftTarget } from "@/lib/quality/trials/draft-target";
import { tryMessage } from "@/lib/quality/trials/try-message";
import type { Studio } from "@/lib/studio/studio";
import { createRouter, idParams, route } from "../route";

export const draftSchema = z.object({
  content: behaviorSchema,
  service_id: idSchema,
  /** The behaviors that the draft competes with. */
  among: z.enum(["saved", "live"]).default("saved"),
});

async function liveWith(studio: Studio, serviceId: string): Promise<Snapshot> {
  const live = await studio.live();
  if (live?.services.some(({ id }) => id === serviceId)) return live;
  throw new StudioError(
    "not_found",
    "This service is not live yet. Try the message among the saved behaviors.",
  );
}

export async function targetFor(
  studio: Studio,
  { id }: z.infer<typeof idParams>,
  { content, service_id, among }: z.infer<typeof draftSchema>,
): Promise<DraftTarget> {
  const others = among === "live" ? await liveWith(studio, service_id) : await studio.workspace();
  return draftTarget(others, { id, version: 0, content }, service_id);
}

const trialSchema = draftSchema.extend({ message: text(LIMITS.message).min(1, "cannot be empty") });

/** Questions about a behavior that is not saved. Nothing here stores it. */
export const draftRoutes = createRouter().post(
  "/:id/try",
  route("simulate", { params: idParams, body: trialSchema }, async ({ studio, params, body }) => {
    const target = await targetFor(studio, params, body);
    const similarity = studio.models.similarity.turns;
    return tryMessage(target, body.message, { similarity });
  }),
);
