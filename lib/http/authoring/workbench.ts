import { createRoute, z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { type CalibrationReport, calibrateDraft } from "@/lib/authoring/calibration/calibrate-draft";
import { casesSchema } from "@/lib/authoring/calibration/cases";
import { type OrdinaryTalk, tryOrdinaryTalk } from "@/lib/authoring/workbench/ordinary-talk";
import { reviewTriggers, type TriggerReview } from "@/lib/authoring/workbench/review-triggers";
import { type ScoredExamples, scoreExamples } from "@/lib/authoring/workbench/score-examples";
import { StudioError } from "@/lib/domain/errors";
import { SUGGESTION_KINDS, suggest } from "@/lib/quality/trials/suggest";
import type { MessageTrial } from "@/lib/quality/trials/trial";
import type { TrialDependencies } from "@/lib/quality/trials/try-message";
import { type Problem, toProblem } from "../problem";
import { type AppEnv, createRouter, idParams, jsonBody, requires, returns } from "../route";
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

const onDraft = { ...requires("simulate"), method: "post" } as const;
const draftRequest = { params: idParams, body: jsonBody(draftSchema) };

/** Measurements of a behavior that is not saved. Nothing here stores it. */
export const workbenchRoutes = createRouter()
  .openapi(
    createRoute({
      ...onDraft,
      path: "/{id}/examples",
      request: draftRequest,
      responses: returns<ScoredExamples>("How the draft fares on its examples and counter-examples"),
    }),
    async (context) => {
      const target = await targetFor(
        context.var.studio,
        context.req.valid("param"),
        context.req.valid("json"),
      );
      return context.json(await scoreExamples(target, untilDropped(context)), 200);
    },
  )
  .openapi(
    createRoute({
      ...onDraft,
      path: "/{id}/ordinary",
      request: draftRequest,
      responses: returns<OrdinaryTalk>("How the draft fares on the shipped ordinary messages"),
    }),
    async (context) => {
      const target = await targetFor(
        context.var.studio,
        context.req.valid("param"),
        context.req.valid("json"),
      );
      return context.json(await tryOrdinaryTalk(target, untilDropped(context)), 200);
    },
  )
  .openapi(
    createRoute({
      ...onDraft,
      path: "/{id}/triggers",
      request: draftRequest,
      responses: returns<TriggerReview[]>("Each trigger's nearest rival, and what it adds to its siblings"),
    }),
    async (context) => {
      const target = await targetFor(
        context.var.studio,
        context.req.valid("param"),
        context.req.valid("json"),
      );
      return context.json(await reviewTriggers(target, untilDropped(context)), 200);
    },
  )
  .openapi(
    createRoute({
      ...onDraft,
      path: "/{id}/suggestions",
      request: { params: idParams, body: jsonBody(draftSchema.extend({ kind: z.enum(SUGGESTION_KINDS) })) },
      responses: returns<MessageTrial[]>("The chat model's phrases, and how the draft fares on each"),
    }),
    async (context) => {
      const { studio } = context.var;
      const body = context.req.valid("json");
      const target = await targetFor(studio, context.req.valid("param"), body);
      const dependencies = { ...untilDropped(context), model: studio.models.chat };
      return context.json(await suggest(target, body.kind, dependencies), 200);
    },
  )
  .openapi(
    createRoute({
      ...onDraft,
      path: "/{id}/calibration",
      request: { params: idParams, body: jsonBody(draftSchema.extend({ cases: casesSchema })) },
      responses: { 200: { description: "`progress` events, then `done` or `failed`" } },
    }),
    (context) =>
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
          const body = context.req.valid("json");
          const target = await targetFor(context.var.studio, context.req.valid("param"), body);
          const report = await calibrateDraft(target, body.cases, { ...untilDropped(context), onProgress });
          await send({ type: "done", report });
        } catch (error) {
          await send({ type: "failed", ...toProblem(error, context.var.studio.log) });
        }
      }),
  );
