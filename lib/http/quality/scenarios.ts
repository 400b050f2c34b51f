import { z } from "@hono/zod-openapi";
import { scenarioSchema } from "@/lib/domain/scenario";
import { suiteSchema } from "@/lib/domain/scenario-run";
import { cancelRun, findRun, runHistory, startRun } from "@/lib/quality/scenarios/runs";
import { tryScenario } from "@/lib/quality/scenarios/try-scenario";
import { createRouter, route } from "../route";

const runParams = z.object({ number: z.coerce.number().int().min(1) });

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
    route(
      "read",
      { query: z.object({ limit: z.coerce.number().int().min(1).default(50) }) },
      ({ studio, query }) => runHistory(studio, query.limit),
    ),
  )
  .post(
    "/runs",
    route("simulate", { body: suiteSchema }, ({ studio, actor, body }) => startRun(studio, body, actor.name)),
  )
  .get(
    "/runs/:number",
    route("read", { params: runParams }, ({ studio, params }) => findRun(studio, params.number)),
  )
  // The run, with the results that it had reached.
  .post(
    "/runs/:number/cancel",
    route("simulate", { params: runParams }, ({ studio, params }) => cancelRun(studio, params.number)),
  );
