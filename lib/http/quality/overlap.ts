import { z } from "@hono/zod-openapi";
import { forgetWinner, recordWinner, saveTriggers } from "@/db/overlap-store";
import { idSchema, noteSchema, phraseSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { waivedOverlaps } from "@/lib/quality/checks/advisory/unsettled-overlap";
import type { OverlapTarget } from "@/lib/quality/overlap/describe-pair";
import { findOverlaps } from "@/lib/quality/overlap/find-overlaps";
import { LOWEST_THRESHOLD } from "@/lib/quality/overlap/overlap";
import { pairDetail } from "@/lib/quality/overlap/pair-detail";
import { pairList } from "@/lib/quality/overlap/pair-list";
import { pairsCsv } from "@/lib/quality/overlap/pairs-csv";
import { overlapMap, serviceNames } from "@/lib/quality/overlap/service-view";
import { trialOf } from "@/lib/quality/trials/trial";
import { traceMessage } from "@/lib/quality/trials/try-message";
import type { Studio } from "@/lib/studio/studio";
import { tracked } from "@/lib/workspace/jobs";
import { createRouter, route } from "../route";

const serviceQuery = z.object({ service: idSchema });
const thresholdQuery = serviceQuery.extend({
  threshold: z.coerce.number<string>().min(LOWEST_THRESHOLD).max(1),
});
const pairQuery = z.object({ a: idSchema, b: idSchema });

const trialSchema = pairQuery.extend({
  service: idSchema,
  message: text(LIMITS.message).min(1, "cannot be empty"),
});

const triggerEditsSchema = z.object({
  edits: z
    .array(z.object({ id: idSchema, base_version: z.int().min(1), triggers: z.array(phraseSchema).min(1) }))
    .min(1)
    .max(2),
  note: noteSchema,
});

async function targetOf(studio: Studio, serviceId: string): Promise<OverlapTarget> {
  const snapshot = await studio.workspace();
  return { snapshot, serviceId, waived: waivedOverlaps(snapshot) };
}

export const overlapRoutes = createRouter()
  // The services to choose from, without the weight of the workspace.
  .get(
    "/services",
    route("read", {}, async ({ studio }) => serviceNames(await studio.workspace())),
  )
  .get(
    "/map",
    route("read", { query: serviceQuery }, async ({ studio, actor, query }) => {
      const target = await targetOf(studio, query.service);
      return tracked({ studio, actor }, `overlap:${query.service}`, (onProgress) =>
        overlapMap(target, studio.models.similarity, onProgress),
      );
    }),
  )
  .get(
    "/pairs",
    route(
      "read",
      { query: thresholdQuery.extend({ search: text(LIMITS.name).default("") }) },
      async ({ studio, actor, query: { service, ...filter } }) => {
        const target = await targetOf(studio, service);
        return tracked({ studio, actor }, `pairs:${service}`, (onProgress) =>
          pairList(target, filter, studio.models.similarity, onProgress),
        );
      },
    ),
  )
  .get(
    "/csv",
    route("read", { query: thresholdQuery }, async ({ studio, query: { service, threshold } }) => {
      const overlaps = await findOverlaps(
        await targetOf(studio, service),
        studio.models.similarity,
        threshold,
      );
      return { csv: pairsCsv(overlaps) };
    }),
  )
  // One pair's triggers, who wins, and what to do.
  .get(
    "/pair",
    route("read", { query: thresholdQuery.extend(pairQuery.shape) }, async ({ studio, query }) => {
      const { service, ...pair } = query;
      return pairDetail(await targetOf(studio, service), pair, studio.models.similarity);
    }),
  )
  .post(
    "/trial",
    route("simulate", { body: trialSchema }, async ({ studio, body: { service, a, b, message } }) => {
      const similarity = studio.models.similarity.turns;
      const trace = await traceMessage(await targetOf(studio, service), message, { similarity });
      return { a: trialOf(trace, a), b: trialOf(trace, b) };
    }),
  )
  .post(
    "/triggers",
    route("author", { body: triggerEditsSchema }, ({ studio, actor, body: { edits, note } }) =>
      saveTriggers(studio.database, edits, { author: actor.name, note }),
    ),
  )
  .put(
    "/rule",
    route(
      "author",
      { body: pairRuleSchema.pick({ winner: true, loser: true, reason: true }) },
      ({ studio, actor, body }) => recordWinner(studio.database, body, actor.name),
    ),
  )
  .delete(
    "/rule",
    route("author", { query: pairQuery }, async ({ studio, actor, query }) => {
      await forgetWinner(studio.database, query.a, query.b, actor.name);
    }),
  );
