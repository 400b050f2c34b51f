import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { addTests, deleteTests, editTests } from "@/db/test-store";
import { behaviorSchema } from "@/lib/domain/behavior";
import { idSchema } from "@/lib/domain/fields";
import { MOST_TESTS, newTestsSchema, testContentSchema, testEditSchema } from "@/lib/domain/test-set";
import { editsSchema, withEdits } from "@/lib/quality/test-sets/edits";
import { labelResolver, openSuite, type Suite } from "@/lib/quality/test-sets/gather";
import { improve } from "@/lib/quality/test-sets/improve";
import { findMixUps } from "@/lib/quality/test-sets/mix-ups";
import { offersFor, offersForPair } from "@/lib/quality/test-sets/offers";
import { pathsOfTests } from "@/lib/quality/test-sets/paths";
import { preview } from "@/lib/quality/test-sets/preview";
import { outcomesFor, suiteFor } from "@/lib/quality/test-sets/real-text";
import { draftTests, testReport } from "@/lib/quality/test-sets/report";
import { runTests } from "@/lib/quality/test-sets/run";
import { fixRequestSchema, takeFix, takenSchema, undoFix } from "@/lib/quality/test-sets/take-fix";
import { improveWithModel } from "@/lib/quality/test-sets/written";
import { tracked } from "@/lib/workspace/jobs";
import { type AppEnv, createRouter, idParams, route } from "../route";

const TURN_ID = "turn";

/** A turn from the playground or from traffic, which counts as one more test for this request. */
const turnSchema = testContentSchema.optional();

const testIdsSchema = z
  .array(z.string())
  .max(2 * MOST_TESTS)
  .default([]);

async function suiteWith(
  { req, var: { studio, actor } }: Context<AppEnv>,
  serviceId: string,
  turn?: z.infer<typeof turnSchema>,
): Promise<Suite> {
  const suite = { ...suiteFor(actor, await openSuite(studio, serviceId)), signal: req.raw.signal };
  if (!turn) return suite;
  const test = { ...turn, id: TURN_ID, set: "", expected: labelResolver(suite.snapshot)(turn.expected) };
  return { ...suite, tests: [...suite.tests, test] };
}

const params = idParams;

/** `id` is the service's. */
export const testRoutes = createRouter()
  .get(
    "/:id",
    route("read", { params }, async ({ studio, actor, params }) => {
      const report = await testReport(studio, params.id);
      return { ...report, rows: outcomesFor(actor, report.rows) };
    }),
  )
  .get(
    "/:id/paths",
    route("read", { params }, async ({ studio, params, signal }) =>
      pathsOfTests({ ...(await openSuite(studio, params.id)), signal }),
    ),
  )
  .post(
    "/:id/add",
    route("author", { params, body: newTestsSchema }, async ({ studio, actor, params, body }) => {
      const resolve = labelResolver((await openSuite(studio, params.id)).snapshot);
      const resolved = body.tests.map((test) => ({ ...test, expected: resolve(test.expected) }));
      return addTests(studio.database, { serviceId: params.id, author: actor.name }, body.set, resolved);
    }),
  )
  .post(
    "/:id/edit",
    route("author", { params, body: testEditSchema }, async ({ studio, actor, params, body }) => {
      const { ids, ...change } = body;
      return {
        count: await editTests(studio.database, { serviceId: params.id, author: actor.name }, ids, change),
      };
    }),
  )
  .post(
    "/:id/delete",
    route(
      "author",
      { params, body: testEditSchema.pick({ ids: true }) },
      async ({ studio, actor, params, body }) => ({
        count: await deleteTests(studio.database, { serviceId: params.id, author: actor.name }, body.ids),
      }),
    ),
  )
  .post(
    "/:id/draft",
    route(
      "simulate",
      { params, body: z.object({ behavior: idSchema, content: behaviorSchema }) },
      async ({ params, body: { behavior, content }, context }) => {
        const draft = { id: behavior, version: 0, content };
        return draftTests(await suiteWith(context, params.id), draft);
      },
    ),
  )
  // The fixes that would work, each with its preview.
  .post(
    "/:id/offers",
    route(
      "simulate",
      { params, body: z.object({ ids: testIdsSchema, turn: turnSchema }) },
      async ({ params, body: { ids, turn }, context }) =>
        offersFor(await suiteWith(context, params.id, turn), [...ids, TURN_ID]),
    ),
  )
  .post(
    "/:id/preview",
    route(
      "simulate",
      { params, body: z.object({ edits: editsSchema, turn: turnSchema }) },
      async ({ params, body, context }) => {
        const suite = await suiteWith(context, params.id, body.turn);
        return preview(await runTests(suite), withEdits(suite, body.edits));
      },
    ),
  )
  // What was saved, or what has to be accepted first.
  .post(
    "/:id/fix",
    route("author", { params, body: fixRequestSchema }, ({ studio, actor, params, body }) =>
      takeFix(studio, params.id, body, actor.name),
    ),
  )
  .post(
    "/:id/undo",
    route("author", { params, body: takenSchema }, async ({ studio, actor, params, body }) => {
      await undoFix(studio, params.id, body, actor.name);
      return { undone: true as const };
    }),
  )
  .post(
    "/:id/improve",
    route("simulate", { params }, async ({ params, context }) =>
      improve(await suiteWith(context, params.id)),
    ),
  )
  // The chat model's phrases that help, and its tests.
  .post(
    "/:id/written",
    route("simulate", { params }, async ({ studio, params, context }) =>
      improveWithModel(await suiteWith(context, params.id), studio.models.chat),
    ),
  )
  // Who takes whose messages, the most harmful first.
  .get(
    "/:id/mix-ups",
    route("read", { params }, async ({ studio, actor, params, context }) => {
      const suite = await suiteWith(context, params.id);
      return tracked({ studio, actor }, `mix-ups:${params.id}`, (onProgress) =>
        findMixUps(suite, onProgress),
      );
    }),
  )
  .post(
    "/:id/pair-offers",
    route(
      "simulate",
      { params, body: z.object({ a: idSchema, b: idSchema }) },
      async ({ params, body: { a, b }, context }) =>
        offersForPair(await suiteWith(context, params.id), [a, b]),
    ),
  );
