import { z } from "@hono/zod-openapi";
import { getRelease } from "@/db/release-store";
import { endSchema, startSchema } from "@/lib/shipping/audit/instants";
import { compareReleases } from "@/lib/shipping/releases/compare";
import { liveDuring, releaseHistory, releasePage } from "@/lib/shipping/releases/history";
import { riskGrid } from "@/lib/shipping/releases/risk-grid";
import { checkAfterUpgrade } from "@/lib/shipping/releases/upgrade-check";
import { tracked } from "@/lib/workspace/jobs";
import { createRouter, numberParams, route } from "../route";
import { incidentRoutes } from "./releases-incidents";

const releaseOrEmpty = z.coerce.number().int().min(0);

export const releaseRoutes = createRouter()
  .get(
    "/",
    route("read", {}, ({ studio }) => releaseHistory(studio)),
  )
  .get(
    "/comparison",
    route("read", { query: z.object({ from: releaseOrEmpty, to: releaseOrEmpty }) }, ({ studio, query }) =>
      compareReleases(studio, query.from, query.to),
    ),
  )
  // What was live on a date, at a moment or over a period.
  .get(
    "/live-during",
    route("read", { query: z.object({ from: startSchema, to: endSchema }) }, ({ studio, query }) =>
      liveDuring(studio, query.from, query.to),
    ),
  )
  // How the live safety suite does after an upgrade.
  .get(
    "/upgrade-check",
    route("read", {}, ({ studio }) => checkAfterUpgrade(studio)),
  )
  // Where the live release has a tested safeguard.
  .get(
    "/risks",
    route("read", {}, ({ studio, actor }) =>
      tracked({ studio, actor }, "risks", (onProgress) => riskGrid(studio, onProgress)),
    ),
  )
  .get(
    "/:number",
    route("read", { params: numberParams }, ({ studio, params }) => releasePage(studio, params.number)),
  )
  .get(
    "/:number/content",
    route("read", { params: numberParams }, ({ studio, params }) =>
      getRelease(studio.database, params.number),
    ),
  )
  .route("/", incidentRoutes);
