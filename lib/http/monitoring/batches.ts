import { batchRequestSchema } from "@/lib/domain/batch";
import { pageQuery } from "@/lib/domain/paging";
import { batchCsv, batchReport } from "@/lib/monitoring/insights/batch-report";
import { allRuns, cancelBatch, findBatch, removeBatch, startBatch } from "@/lib/monitoring/insights/batches";
import { createRouter, numberParams, route } from "../route";

export const runRoutes = createRouter().get(
  "/",
  route("read", { query: pageQuery }, ({ studio, query }) => allRuns(studio, query)),
);

export const batchRoutes = createRouter()
  .post(
    "/",
    route("simulate", { body: batchRequestSchema }, ({ studio, actor, body }) =>
      startBatch(studio, body, actor.name),
    ),
  )
  .get(
    "/:number",
    route("read", { params: numberParams }, ({ studio, params }) => findBatch(studio, params.number)),
  )
  .get(
    "/:number/report",
    route("read", { params: numberParams }, ({ studio, actor, params }) =>
      batchReport(studio, actor, params.number),
    ),
  )
  .get(
    "/:number/csv",
    route("read", { params: numberParams }, async ({ studio, actor, params }) => ({
      csv: await batchCsv(studio, actor, params.number),
    })),
  )
  .post(
    "/:number/cancel",
    route("simulate", { params: numberParams }, ({ studio, params }) => cancelBatch(studio, params.number)),
  )
  .delete(
    "/:number",
    route("author", { params: numberParams }, async ({ studio, actor, params: { number } }) => {
      await removeBatch(studio, number, actor.name);
      return { number };
    }),
  );
