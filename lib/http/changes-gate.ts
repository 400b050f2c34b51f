import { createRoute, z } from "@hono/zod-openapi";
import { replayableTraffic } from "@/lib/insights/replayable-traffic";
import { type ReleaseSummary, releaseSummary } from "@/lib/releases/history";
import { type Preflight, preflightChange, preflightDrafts } from "@/lib/releases/preflight";
import { publishChange, publishRequestSchema } from "@/lib/releases/publish";
import { type Impact, previewImpact } from "@/lib/review/impact";
import { itemKeysSchema } from "@/lib/review/submit";
import { createRouter, jsonBody, numberParams, requires, returns } from "./route";

/** The routes of a change that run tests, and so take a while. */
export const changeGateRoutes = createRouter()
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/preflight",
      request: { body: jsonBody(z.object({ items: itemKeysSchema })) },
      responses: returns<Preflight>("What the gate would say of drafts that are not submitted yet"),
    }),
    async (context) => {
      return context.json(await preflightDrafts(context.var.studio, context.req.valid("json").items), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/{number}/preflight",
      request: { params: numberParams, body: jsonBody(publishRequestSchema.pick({ items: true })) },
      responses: returns<Preflight>("Blockers, findings, overlaps and test results for this exact content"),
    }),
    async (context) => {
      const { number } = context.req.valid("param");
      return context.json(
        await preflightChange(context.var.studio, number, context.req.valid("json").items),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/{number}/impact",
      request: { params: numberParams },
      responses: returns<Impact>("The turns that would change, lost safeguards first"),
    }),
    async (context) => {
      const { number } = context.req.valid("param");
      const { signal } = context.req.raw;
      const further = await replayableTraffic(context.var.studio, context.var.actor);
      return context.json(await previewImpact(context.var.studio, number, { further, signal }), 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      method: "post",
      path: "/{number}/publication",
      request: { params: numberParams, body: jsonBody(publishRequestSchema) },
      responses: returns<ReleaseSummary>("The new live release"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { number } = context.req.valid("param");
      const release = await publishChange(studio, number, context.req.valid("json"), actor);
      return context.json(await releaseSummary(studio, release), 200);
    },
  );
