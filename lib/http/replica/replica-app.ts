import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { type Actor, actorOf } from "@/lib/accounts/permissions";
import { isLoopback } from "@/lib/config/loopback";
import { sha256 } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import type { ObservedTraffic } from "@/lib/runtime/observed-traffic";
import type { Log } from "@/lib/runtime/telemetry/log";
import { problemResponse } from "../problem";
import { isProxied } from "../proxied";
import { type AppEnv, createRouter, limitBody } from "../route";
import { gatewayRoutes, openAiErrors } from "../traffic/gateway";
import { bearerDigest, countResponses, hasMetricsKey, metricsResponse } from "../traffic/metrics";
import { adviseRetry, turnRoutes } from "../traffic/turns";

export interface ReplicaApp {
  traffic: ObservedTraffic;
  log: Log;
  callerKeys: readonly string[];
  metricsKey: string | undefined;
  /** It listens on loopback only. */
  isLocal: boolean;
  /** Why only a restart would help, if that is so. */
  fault: () => string | undefined;
  isStopping: () => boolean;
}

/** A program at localhost, but not a proxy, nor a web page that one of them has open. */
function isLocalProgram({ req }: Context): boolean {
  return (
    req.header("origin") === undefined && isLoopback(new URL(req.url).host) && !isProxied(req.raw.headers)
  );
}

function localCaller(context: Context): Actor {
  if (isLocalProgram(context)) return actorOf("local", "runtime");
  throw new StudioError(
    "forbidden",
    "Without STUDIO_API_KEYS, this replica answers only programs at localhost, and no proxy.",
  );
}

function keyedCaller(context: Context, digests: ReadonlySet<string>): Actor {
  const digest = bearerDigest(context);
  if (digests.has(digest)) return actorOf("caller", "runtime", digest);
  throw new StudioError("unauthenticated", 'Send one of STUDIO_API_KEYS as "Authorization: Bearer KEY".');
}

/** The part of the studio's app that needs no database, with probes and metrics. */
export function createReplicaApp(parts: ReplicaApp): OpenAPIHono<AppEnv> {
  const { traffic, callerKeys, metricsKey, isLocal, fault, isStopping } = parts;
  const digests = new Set(callerKeys.map(sha256));
  const app = createRouter();
  app.onError((error) => problemResponse(error, parts.log));
  app.notFound(({ req }) =>
    problemResponse(new StudioError("not_found", `A replica has no route ${req.path}.`)),
  );

  app.get("/api/health", (context) => {
    const cause = fault();
    if (cause) throw new StudioError("unavailable", cause);
    return context.json({ status: "ok" });
  });
  app.get("/api/ready", adviseRetry, async (context) => {
    const cause = fault() ?? (isStopping() && "This replica is stopping.");
    if (cause) throw new StudioError("unavailable", cause);
    const services = await traffic.host.services();
    const problems = await Promise.all(services.map((live) => traffic.host.embedderProblem(live)));
    // Still 200: replicas share an embeddings server, and with all of them out a crisis would get no answer at all.
    const status = problems.some(Boolean) ? "degraded" : "ready";
    return context.json({ status, release: services[0]?.release });
  });
  app.get("/metrics", (context) => {
    const isOpen = isLocal && metricsKey === undefined && isLocalProgram(context);
    if (isOpen || hasMetricsKey(context, metricsKey) || digests.has(bearerDigest(context))) {
      return metricsResponse(traffic.metrics);
    }
    throw new StudioError(
      "unauthenticated",
      'Send STUDIO_METRICS_KEY, or one of STUDIO_API_KEYS, as "Authorization: Bearer KEY".',
    );
  });

  app.use(
    countResponses(() => traffic.metrics),
    async (context, next) => {
      await next();
      if (isStopping()) context.header("connection", "close");
    },
  );
  app.use("/v1/*", openAiErrors);
  app.use(adviseRetry, async (context, next) => {
    context.set("actor", digests.size === 0 ? localCaller(context) : keyedCaller(context, digests));
    await next();
  });
  app.use(limitBody);
  app.route(
    "/api/v1/turns",
    turnRoutes(() => traffic),
  );
  app.route(
    "/v1",
    gatewayRoutes(() => traffic),
  );
  return app;
}
