import type { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { type Actor, LOCAL_ACTOR } from "@/lib/auth/permissions";
import { StudioError } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import type { Studio } from "@/lib/studio/studio";
import { auditRoutes } from "./audit";
import { changeRoutes } from "./changes";
import { conversationRoutes } from "./conversations";
import { draftRoutes } from "./drafts";
import { findingRoutes } from "./findings";
import { itemRoutes } from "./items";
import { overlapRoutes } from "./overlap";
import { problemResponse } from "./problem";
import { releaseRoutes } from "./releases";
import { type AppEnv, createRouter } from "./route";
import { sameSiteOnly } from "./same-site";
import { scenarioRoutes } from "./scenarios";
import { settingsRoutes } from "./settings";
import { workbenchRoutes } from "./workbench";
import { workspaceRoutes } from "./workspace";

/** What the screens call. These routes are no promise to anyone else. */
const studioRoutes = createRouter()
  .route("/", workspaceRoutes)
  .route("/items", itemRoutes)
  .route("/drafts", draftRoutes)
  .route("/workbench", workbenchRoutes)
  .route("/findings", findingRoutes)
  .route("/overlap", overlapRoutes)
  .route("/conversations", conversationRoutes)
  .route("/scenarios", scenarioRoutes)
  .route("/changes", changeRoutes)
  .route("/releases", releaseRoutes)
  .route("/audit", auditRoutes)
  .route("/settings", settingsRoutes);

export type StudioRoutes = typeof studioRoutes;

function refuseLargeBody(): never {
  throw new StudioError("too_large", `A request can hold at most ${LIMITS.requestBytes / 2 ** 20} MB.`);
}

export function createApp(getStudio: () => Promise<Studio>, actor: Actor = LOCAL_ACTOR): OpenAPIHono<AppEnv> {
  const app = createRouter();
  app.onError(problemResponse);
  app.notFound(({ req }) => problemResponse(new StudioError("not_found", `There is no route ${req.path}.`)));
  app.get("/api/health", (context) => context.json({ status: "ok" }));
  app.use(async (context, next) => {
    context.set("studio", await getStudio());
    context.set("actor", actor);
    await next();
  });
  app.use(sameSiteOnly, bodyLimit({ maxSize: LIMITS.requestBytes, onError: refuseLargeBody }));
  app.route("/api/studio", studioRoutes);
  return app;
}
