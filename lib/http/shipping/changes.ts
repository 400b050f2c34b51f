import { z } from "@hono/zod-openapi";
import { noteSchema } from "@/lib/domain/fields";
import { changePage } from "@/lib/shipping/review/change-page";
import { itemStates } from "@/lib/shipping/review/item-states";
import { addSafetyCase, caseRequestSchema, probe, probeRequestSchema } from "@/lib/shipping/review/probe";
import { awaitingCount, changeQueue } from "@/lib/shipping/review/queue";
import { amendChange, submissionSchema, submitChange, withdrawChange } from "@/lib/shipping/review/submit";
import { overridesIn } from "@/lib/shipping/review/verdicts";
import { createRouter, numberParams, route } from "../route";
import { changeGateRoutes } from "./changes-gate";
import { changeVerdictRoutes } from "./changes-verdicts";

const queueQuery = z.object({ state: z.enum(["open", "published", "withdrawn"]).default("open") });

export const changeRoutes = createRouter()
  .get(
    "/",
    route("read", { query: queueQuery }, ({ studio, actor, query }) =>
      changeQueue(studio, query.state, actor),
    ),
  )
  .get(
    "/awaiting",
    route("read", {}, async ({ studio, actor }) => ({ count: await awaitingCount(studio, actor) })),
  )
  .get(
    "/item-states",
    route("read", {}, ({ studio }) => itemStates(studio)),
  )
  .post(
    "/",
    route("author", { body: submissionSchema }, async ({ studio, actor, body }) => {
      const number = await submitChange(studio, body, actor);
      return changePage(studio, number, actor);
    }),
  )
  // The change, as the one who asks can act on it.
  .get(
    "/:number",
    route("read", { params: numberParams }, ({ studio, actor, params }) =>
      changePage(studio, params.number, actor),
    ),
  )
  .put(
    "/:number",
    route(
      "author",
      { params: numberParams, body: submissionSchema },
      async ({ studio, actor, params: { number }, body }) => {
        await amendChange(studio, number, body, actor);
        return changePage(studio, number, actor);
      },
    ),
  )
  .post(
    "/:number/withdrawal",
    route(
      "author",
      { params: numberParams, body: z.object({ reason: noteSchema }) },
      async ({ studio, actor, params: { number }, body }) => {
        await withdrawChange(studio, number, body.reason, actor);
        return changePage(studio, number, actor);
      },
    ),
  )
  // What each message fires, live and with the change.
  .post(
    "/:number/probe",
    route("simulate", { params: numberParams, body: probeRequestSchema }, ({ studio, params, body }) =>
      probe(studio, params.number, body),
    ),
  )
  .post(
    "/:number/cases",
    route(
      "review",
      { params: numberParams, body: caseRequestSchema },
      async ({ studio, actor, params, body }) => {
        await addSafetyCase(studio, params.number, body, actor);
      },
    ),
  )
  .get(
    "/:number/overrides",
    route("read", { params: numberParams }, ({ studio, actor, params }) =>
      overridesIn(studio, params.number, actor),
    ),
  )
  .route("/", changeVerdictRoutes)
  .route("/", changeGateRoutes);
