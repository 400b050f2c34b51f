import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { type CalibrationReport, calibrateDraft } from "@/lib/authoring/calibration/calibrate-draft";
import { casesSchema } from "@/lib/authoring/calibration/cases";
import { tryOrdinaryTalk } from "@/lib/authoring/workbench/ordinary-talk";
import { reviewTriggers } from "@/lib/authoring/workbench/review-triggers";
import { scoreExamples } from "@/lib/authoring/workbench/score-examples";
import { StudioError } from "@/lib/domain/errors";
import { SUGGESTION_KINDS, suggest } from "@/lib/quality/trials/suggest";
import type { TrialDependencies } from "@/lib/quality/trials/try-message";
import { type Problem, toProblem } from "../problem";
import { type AppEnv, createRouter, idParams, route } from "../route";
import { draftSchema, targetFor } from "./drafts";

export type CalibrationEvent =
  | { type: "progress"; percent: number }
  | { type: "done"; report: CalibrationReport }
  | ({ type: "failed" } & Problem);

/** The editor drops a request as soon as the draft changes. That stops the work, and is no fault to log. */
function untilDropped({ req, var: { studio } }: Context<AppEnv>): TrialDependencies {
  const dropped = new AbortController();
  const stop = (): void => dropped.abort(new StudioError("unavailable", "The request was dropped."));
  if (req.raw.signal.aborted) stop();
  req.raw.signal.addEventListener("abort", stop);
  return { similarity: studio.models.similarity.bulk, signal: dropped.signal };
}

/** Measurements of a behavior that is not saved. Nothing here stores it. */
export const workbenchRoutes = createRouter()
  // How the draft fares on its examples and counter-examples.
  .post(
    "/:id/examples",
    route("simulate", { params: idParams, body: draftSchema }, async ({ studio, params, body, context }) => {
      const target = await targetFor(studio, params, body);
      return scoreExamples(target, untilDropped(context));
    }),
  )
  // How the draft fares on the shipped ordinary messages.
  .post(
    "/:id/ordinary",
    route("simulate", { params: idParams, body: draftSchema }, async ({ studio, params, body, context }) => {
      const target = await targetFor(studio, params, body);
      return tryOrdinaryTalk(target, untilDropped(context));
    }),
  )
  // Each trigger's nearest rival, and what it adds to its siblings.
  .post(
    "/:id/triggers",
    route("simulate", { params: idParams, body: draftSchema }, async ({ studio, params, body, context }) => {
      const target = await targetFor(studio, params, body);
      return reviewTriggers(target, untilDropped(context));
    }),
  )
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
      async ({ studio, params, body, context }) =>
        streamSSE(context, async (stream) => {
          const send = (event: CalibrationEvent): Promise<void> =>
            stream.writeSSE({ data: JSON.stringify(event) });
          let percent = 0;
          function onProgress(done: number): void {
            if (Math.floor(100 * done) === percent) return;
            percent = Math.floor(100 * done);
            send({ type: "progress", percent });
          }
          try {
            const target = await targetFor(studio, params, body);
            const report = await calibrateDraft(target, body.cases, { ...untilDropped(context), onProgress });
            await send({ type: "done", report });
          } catch (error) {
            await send({ type: "failed", ...toProblem(error, studio.log) });
          }
        }),
    ),
  );
