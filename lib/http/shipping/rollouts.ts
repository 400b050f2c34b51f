import { z } from "zod";
import { outcomeNames } from "@/db/decision-store";
import { listRollouts } from "@/db/rollout-store";
import { lineSchema, noteSchema } from "@/lib/domain/fields";
import { REACTIONS, shareSchema } from "@/lib/domain/rollout";
import { endRollout, resumeRollout, rolloutPage, widenRollout } from "@/lib/shipping/rollouts/steer";
import { simulateRollout } from "@/lib/studio/first-run/sample-rollout";
import { createRouter, numberParams, route } from "../route";

export const rolloutRoutes = createRouter()
  .get(
    "/",
    route("read", {}, ({ studio }) => listRollouts(studio.database)),
  )
  .get(
    "/outcomes",
    route("read", {}, ({ studio }) => outcomeNames(studio.database)),
  )
  .post(
    "/simulation",
    route("simulate", { body: z.strictObject({ reaction: z.enum(REACTIONS) }) }, ({ studio, body }) =>
      simulateRollout(studio, body.reaction),
    ),
  )
  .get(
    "/:number",
    route("read", { params: numberParams }, ({ studio, params }) => rolloutPage(studio, params.number)),
  )
  .post(
    "/:number/share",
    route(
      "publish",
      { params: numberParams, body: z.strictObject({ share: shareSchema }) },
      ({ studio, actor, params, body }) => widenRollout(studio, params.number, body.share, actor.name),
    ),
  )
  .post(
    "/:number/resumption",
    // Like an escalation, an alarm is answered by a person and never by a key.
    route(
      "answer",
      { params: numberParams, body: z.strictObject({ reason: lineSchema }) },
      ({ studio, actor, params, body }) => resumeRollout(studio, params.number, body.reason, actor.name),
    ),
  )
  .post(
    "/:number/end",
    route(
      "publish",
      { params: numberParams, body: z.strictObject({ reason: noteSchema }) },
      ({ studio, actor, params, body }) => endRollout(studio, params.number, body.reason, actor),
    ),
  );
