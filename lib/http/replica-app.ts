import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { type Actor, actorOf } from "@/lib/auth/permissions";
import { isLoopback } from "@/lib/config/loopback";
import { sha256 } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import type { Traffic } from "@/lib/runtime/traffic";
import type { Metrics } from "@/lib/telemetry/metrics";
import { gatewayRoutes, openAiErrors } from "./gateway";
import { problemResponse } from "./problem";
import { type AppEnv, createRouter, limitBody } from "./route";
import { adviseRetry, turnRoutes } from "./turns";

export interface ReplicaApp {
  traffic: Traffic;
  metrics: Metrics;
  callerKeys: readonly string[];
  /** Why only a restart would help, if that is so. */
  fault: () => string | undefined;
  isStopping: () => boolean;
}

/** With no keys it serves this machine's programs, but not a web page that one of them has open. */
function localCaller({ req }: Context): Actor {
  if (req.header("origin") === undefined && isLoopback(new URL(req.url).host)) {
    return actorOf("local", "runtime");
  }
  throw new StudioError(
    "forbidden",
    "Without STUDIO_API_KEYS, this replica answers only programs at localhost.",
  );
}

/** Digests are compared, so the time taken tells nothing of a key. */
function keyedCaller({ req }: Context, digests: ReadonlySet<string>): Actor {
  const digest = sha256(/^Bearer +(\S+)$/i.exec(req.header("authorization") ?? "")?.[1] ?? "");
  if (digests.has(digest)) return actorOf("caller", "runtime", digest);
  throw new StudioError("unauthenticated", 'Send one of STUDIO_API_KEYS as "Authorization: Bearer KEY".');
}

/** The part of the studio's app that needs no database, with probes and metrics. */
export function createReplicaApp(parts: ReplicaApp): OpenAPIHono<AppEnv> {
  const { traffic, metrics, callerKeys, fault, isStopping } = parts;
  const digests = new Set(callerKeys.map(sha256));
  const app = createRouter();
  app.onError(problemResponse);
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
    const [first] = await traffic.host.services();
    return context.json({ status: "ready", release: first?.release });
  });
  app.get("/metrics", async (context) =>
    context.body(await metrics.registry.metrics(), 200, { "content-type": metrics.registry.contentType }),
  );

  app.use(async (context, next) => {
    await next();
    metrics.responses.inc({ status: context.res.status });
    if (isStopping()) context.header("connection", "close");
  });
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
