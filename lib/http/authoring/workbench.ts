import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { calibrateDraft } from "@/lib/authoring/calibration/calibrate-draft";
import { casesSchema } from "@/lib/authoring/calibration/cases";
import { tryOrdinaryTalk } from "@/lib/authoring/workbench/ordinary-talk";
import { reviewTriggers } from "@/lib/authoring/workbench/review-triggers";
import { scoreExamples } from "@/lib/authoring/workbench/score-examples";
import { StudioError } from "@/lib/domain/errors";
import type { DraftTarget } from "@/lib/quality/trials/draft-target";
import { SUGGESTION_KINDS, suggest } from "@/lib/quality/trials/suggest";
import type { TrialDependencies } from "@/lib/quality/trials/try-message";
import { tracked } from "@/lib/workspace/jobs";
import { type AppEnv, createRouter, idParams, route } from "../route";
import { draftSchema, targetFor } from "./drafts";

/** The editor drops a request as soon as the draft changes. That stops the work, and is no fault to log. */
function untilDropped({ req, var: { studio } }: Context<AppEnv>): TrialDependencies {
  const dropped = new AbortController();
  const stop = (): void => dropped.abort(new StudioError("unavailable", "The request was dropped."));
  if (req.raw.signal.aborted) stop();
  req.raw.signal.addEventListener("abort", stop);
  return { similarity: studio.models.similarity.bulk, signal: dropped.signal };
}

function trial<Result>(measure: (target: DraftTarget, dependencies: TrialDependencies) => Promise<Result>) {
  return route(
    "simulate",
    { params: idParams, body: draftSchema },
    async ({ studio, params, body, context }) =>
      measure(await targetFor(studio, params, body), untilDropped(context)),
  );
}

/** Measurements of a behavior that is not saved. Nothing here stores it. */
export const workbenchRoutes = createRouter()
  // How the draft fares on its examples and counter-examples.
  .post("/:id/examples", trial(scoreExamples))
  // How the draft fares on the shipped ordinary messages.
  .post("/:id/ordinary", trial(tryOrdinaryTalk))
  // Each trigger's nearest rival, and what it adds to its siblings.
  .post("/:id/triggers", trial(reviewTriggers))
  // The chat model's phrases, and how the draft fares on each.
  .post(
    "/:id/suggestions",
    route(
      "simulate",
      { params: idParams, body: draftSchema.extend({ kind: z.enum(SUGGESTION_KINDS) }) },
      async ({ studio, params, body, context }) => {
        const target = await targetFor(studio, params, body);
        const dependencies = { ...untilDropped(context), model: studio.models.chat };
        return suggest(target, body.kind, dependencies);
      },
    ),
  )
  .post(
    "/:id/calibration",
    route(
      "simulate",
      { params: idParams, body: draftSchema.extend({ cases: casesSchema }) },
      ({ studio, actor, params, body, context }) =>
        tracked({ studio, actor }, `calibration:${params.id}`, async (report) =>
          calibrateDraft(await targetFor(studio, params, body), body.cases, {
            ...untilDropped(context),
            onProgress: (share) => report({ step: "fitting", done: Math.floor(100 * share), total: 100 }),
          }),
        ),
    ),
  );
