import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, Next } from "hono";
import { except } from "hono/combine";
import { HTTPException } from "hono/http-exception";
import { methodNotAllowed } from "hono/method-not-allowed";
import { finishOidc } from "@/lib/accounts/sessions";
import { StudioError } from "@/lib/domain/errors";
import { rerunTestsSoon } from "@/lib/quality/test-sets/rerun-after-saves";
import type { Metrics } from "@/lib/runtime/telemetry/metrics";
import { expectSampleIsLocal } from "@/lib/studio/first-run/sample";
import { studioTraffic } from "@/lib/studio/hosting/studio-host";
import type { Studio } from "@/lib/studio/studio";
import { accountRoutes } from "./accounts/accounts";
import { joiningRoutes } from "./accounts/accounts-joining";
import { keyRoutes } from "./accounts/accounts-keys";
import { signInRoutes } from "./accounts/accounts-sign-in";
import { directOnly } from "./accounts/direct-only";
import { identify } from "./accounts/identity";
import { sameSiteOnly } from "./accounts/same-site";
import { bulkRoutes } from "./authoring/bulk";
import { draftRoutes } from "./authoring/drafts";
import { exportRoutes } from "./authoring/exports";
import { importRoutes } from "./authoring/imports";
import { itemRoutes } from "./authoring/items";
import { workbenchRoutes } from "./authoring/workbench";
import { workspaceRoutes } from "./authoring/workspace";
import { batchRoutes, runRoutes } from "./monitoring/batches";
import { inboxRoutes } from "./monitoring/inbox";
import { relayRoutes } from "./monitoring/inbox-relay";
import { insightRoutes } from "./monitoring/insights";
import { webhookRoutes } from "./monitoring/webhooks";
import { conversationRoutes } from "./playground/conversations";
import { problemResponse } from "./problem";
import { findingRoutes } from "./quality/findings";
import { overlapRoutes } from "./quality/overlap";
import { scenarioRoutes } from "./quality/scenarios";
import { testRoutes } from "./quality/tests";
import { type AppEnv, createRouter, limitBody, requires } from "./route";
import { settingsRoutes } from "./settings";
import { auditRoutes } from "./shipping/audit";
import { bundleRoutes } from "./shipping/bundles";
import { changeRoutes } from "./shipping/changes";
import { releaseRoutes } from "./shipping/releases";
import { rolloutRoutes } from "./shipping/rollouts";
import { gatewayRoutes, openAiErrors } from "./traffic/gateway";
import { countResponses, hasMetricsKey, metricsResponse } from "./traffic/metrics";
import { overrideTurnRoutes } from "./traffic/override-turns";
import { connectRoutes, replicaRoutes } from "./traffic/replicas";
import { type TrafficOf, turnRoutes } from "./traffic/turns";
import { resourceRoutes } from "./v1";
import { openApiDocument } from "./v1/document";

/** What the screens call. These routes are no promise to anyone else. */
const studioRoutes = createRouter()
  .route("/", workspaceRoutes)
  .route("/", accountRoutes)
  .route("/keys", keyRoutes)
  .route("/items", itemRoutes)
  .route("/bulk", bulkRoutes)
  .route("/imports", importRoutes)
  .route("/exports", exportRoutes)
  .route("/drafts", draftRoutes)
  .route("/workbench", workbenchRoutes)
  .route("/findings", findingRoutes)
  .route("/overlap", overlapRoutes)
  .route("/conversations", conversationRoutes)
  .route("/scenarios", scenarioRoutes)
  .route("/tests", testRoutes)
  .route("/changes", changeRoutes)
  .route("/releases", releaseRoutes)
  .route("/rollouts", rolloutRoutes)
  .route("/audit", auditRoutes)
  .route("/connect", connectRoutes)
  .route("/inbox", inboxRoutes)
  .route("/insights", insightRoutes)
  .route("/batches", batchRoutes)
  .route("/runs", runRoutes)
  .route("/webhooks", webhookRoutes)
  .route("/settings", settingsRoutes);

/** What the screens call before anyone is signed in. */
const openRoutes = createRouter().route("/", signInRoutes).route("/", joiningRoutes);

export type StudioRoutes = typeof studioRoutes;
export type OpenRoutes = typeof openRoutes;

const trafficOf: TrafficOf = (context) => studioTraffic(context.var.studio);

function metricsOf(context: Context<AppEnv>): Metrics {
  return studioTraffic(context.var.studio).metrics;
}

function refuseMethod(_context: Context, allowed: string[]): Response {
  const response = problemResponse(
    new HTTPException(405, { message: `This route takes ${allowed.join(", ")}.` }),
  );
  response.headers.set("allow", allowed.join(", "));
  return response;
}

/** Nobody sees a half-made sample. The status still answers, to show the model's download meanwhile. */
async function waitForSample(context: Context<AppEnv>, next: Next): Promise<void> {
  if (context.req.path !== "/api/studio/status") await context.var.studio.firstRun.preparing;
  await next();
}

async function rerunTestsAfterSave(context: Context<AppEnv>, next: Next): Promise<void> {
  await next();
  if (context.req.method !== "GET") rerunTestsSoon(context.var.studio);
}

export function createApp(getStudio: () => Promise<Studio>): OpenAPIHono<AppEnv> {
  const app = createRouter();
  // A caller who has left gets no answer, and the work that stopped for it is no fault to log.
  app.onError((error, context) =>
    context.req.raw.signal.aborted
      ? new Response(null, { status: 499 })
      : problemResponse(error, context.var.studio?.log),
  );
  app.notFound(({ req }) => problemResponse(new StudioError("not_found", `There is no route ${req.path}.`)));
  app.use("/v1/*", openAiErrors);
  app.get("/api/health", (context) => context.json({ status: "ok" }));
  app.use(async (context, next) => {
    context.set("studio", await getStudio());
    await expectSampleIsLocal(context.var.studio);
    await next();
  });
  app.use("/v1/*", countResponses(metricsOf));
  app.use("/api/v1/turns", countResponses(metricsOf));
  // Imports have a higher limit of their own, behind the sign-in.
  app.use(sameSiteOnly, except("/api/studio/imports/*", limitBody));
  app.use("/api/studio/first-run/*", directOnly);
  app.use("/api/studio/sample/sign-in", directOnly);
  app.route("/api/studio", openRoutes);
  app.get("/api/auth/callback/oidc", (context) => finishOidc(context.var.studio, context.req.raw));
  app.get("/metrics", (context, next) =>
    hasMetricsKey(context, context.var.studio.environment.STUDIO_METRICS_KEY)
      ? metricsResponse(metricsOf(context))
      : next(),
  );
  // Every route from here on needs a session or a key.
  app.use(identify, waitForSample);
  app.get("/metrics", requires("run").middleware, (context) => metricsResponse(metricsOf(context)));
  app.use("/api/*", except("/api/v1/turns", rerunTestsAfterSave));
  app.route("/api/studio", studioRoutes);
  app.use("/api/v1/*", methodNotAllowed({ app, onMethodNotAllowed: refuseMethod }));
  app.get("/api/v1/openapi.json", (context) => context.json(openApiDocument(app)));
  app.route("/api/v1", resourceRoutes);
  app.route("/api/v1/turns", turnRoutes(trafficOf));
  app.route("/api/v1/bundles", bundleRoutes);
  app.route("/api/v1/replicas", replicaRoutes);
  app.route("/api/v1/replicas/escalations", relayRoutes);
  app.route("/api/v1/replicas/override-turns", overrideTurnRoutes);
  app.route("/v1", gatewayRoutes(trafficOf));
  return app;
}
