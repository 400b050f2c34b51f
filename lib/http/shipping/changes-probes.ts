import { addSafetyCase, caseRequestSchema, probe, probeRequestSchema } from "@/lib/shipping/review/probe";
import { overridesIn } from "@/lib/shipping/review/verdicts";
import { createRouter, numberParams, route } from "../route";

export const changeProbeRoutes = createRouter()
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
    route("read", { params: numberParams }, ({ studio, params }) => overridesIn(studio, params.number)),
  );
