import { z } from "@hono/zod-openapi";
import { releaseSummary } from "@/lib/shipping/releases/history";
import { preflightChange, preflightDrafts } from "@/lib/shipping/releases/preflight";
import { publishChange, publishRequestSchema } from "@/lib/shipping/releases/publish";
import { previewImpact } from "@/lib/shipping/review/impact";
import { replayableTraffic } from "@/lib/shipping/review/replayable-traffic";
import { itemKeysSchema } from "@/lib/shipping/review/submit";
import { tracked } from "@/lib/workspace/jobs";
import { createRouter, numberParams, route } from "../route";

/** The routes of a change that run tests, and so take a while. */
export const changeGateRoutes = createRouter()
  // What the gate would say of drafts that are not submitted yet.
  .post(
    "/preflight",
    route("simulate", { body: z.object({ items: itemKeysSchema }) }, ({ studio, actor, body }) =>
      tracked({ studio, actor }, "drafts", (onProgress) =>
        preflightDrafts(studio, body.items, actor, onProgress),
      ),
    ),
  )
  // Blockers, findings, overlaps and test results for this exact content.
  .post(
    "/:number/preflight",
    route(
      "simulate",
      { params: numberParams, body: publishRequestSchema.pick({ items: true }) },
      ({ studio, actor, params: { number }, body }) =>
        tracked({ studio, actor }, `checks:${number}`, (onProgress) =>
          preflightChange(studio, number, body.items, actor, onProgress),
        ),
    ),
  )
  // The turns that would change, lost safeguards first.
  .post(
    "/:number/impact",
    route("simulate", { params: numberParams }, async ({ studio, actor, params: { number }, signal }) => {
      const further = await replayableTraffic(studio, actor);
      return tracked({ studio, actor }, `impact:${number}`, (onProgress) =>
        previewImpact(studio, number, actor, { further, signal, onProgress }),
      );
    }),
  )
  .post(
    "/:number/publication",
    route(
      "publish",
      { params: numberParams, body: publishRequestSchema },
      async ({ studio, actor, params: { number }, body }) => {
        const release = await tracked({ studio, actor }, `publication:${number}`, (onProgress) =>
          publishChange(studio, number, body, actor, onProgress),
        );
        return releaseSummary(studio, release);
      },
    ),
  );
