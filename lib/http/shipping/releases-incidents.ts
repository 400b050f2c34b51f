import { releaseSummary } from "@/lib/shipping/releases/history";
import { previewRollback, rollBack, rollbackRequestSchema } from "@/lib/shipping/releases/roll-back";
import {
  previewWithdrawal,
  withdrawalRequestSchema,
  withdrawBehavior,
} from "@/lib/shipping/releases/withdraw";
import { tracked } from "@/lib/workspace/jobs";
import { createRouter, idParams, numberParams, route } from "../route";

/** What a reviewer may do alone. */
export const incidentRoutes = createRouter()
  // The coverage that would be lost, and the substitutes.
  .get(
    "/live/behaviors/:id/withdrawal",
    route("read", { params: idParams }, ({ studio, params }) => previewWithdrawal(studio, params.id)),
  )
  .post(
    "/live/behaviors/:id/withdrawal",
    route(
      "review",
      { params: idParams, body: withdrawalRequestSchema },
      async ({ studio, actor, params, body }) => {
        const release = await withdrawBehavior(studio, params.id, body, actor);
        return releaseSummary(studio, release);
      },
    ),
  )
  // What restoring it would change, against today's tests.
  .post(
    "/:number/rollback-preview",
    route("simulate", { params: numberParams }, ({ studio, actor, params: { number } }) =>
      tracked({ studio, actor }, `rollback:${number}`, (onProgress) =>
        previewRollback(studio, number, onProgress),
      ),
    ),
  )
  .post(
    "/:number/rollback",
    route(
      "review",
      { params: numberParams, body: rollbackRequestSchema },
      async ({ studio, actor, params, body }) => {
        const release = await rollBack(studio, params.number, body, actor);
        return releaseSummary(studio, release);
      },
    ),
  );
