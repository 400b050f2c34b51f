import { scenarioSchema } from "@/lib/domain/scenario";
import { suiteSchema } from "@/lib/domain/scenario-run";
import { cancelRun, findRun, runHistory, startRun, tryScenario } from "@/lib/quality/scenarios/runs";
import { createRouter, numberParams, route } from "../route";

const LATEST_RUNS = 20;

/** Running scenarios. They are saved as any other item is. */
export const scenarioRoutes = createRouter()
  .post(
    "/trial",
    route("simulate", { body: scenarioSchema }, ({ studio, body, signal }) =>
      tryScenario(studio, body, signal),
    ),
  )
  .get(
    "/runs",
    route("read", {}, ({ studio }) => runHistory(studio, LATEST_RUNS)),
  )
  .post(
    "/runs",
    route("simulate", { body: suiteSchema }, ({ studio, actor, body }) => startRun(studio, body, actor.name)),
  )
  .get(
    "/runs/:number",
    route("read", { params: numberParams }, ({ studio, params }) => findRun(studio, params.number)),
  )
  // The run, with the results that it had reached.
  .post(
    "/runs/:number/cancel",
    route("simulate", { params: numberParams }, ({ studio, params }) => cancelRun(studio, params.number)),
  );
