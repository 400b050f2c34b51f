import { z } from "@hono/zod-openapi";
import { latestAppliedByTurn } from "@/db/decision-queries";
import { trafficSchema } from "@/lib/domain/decision";
import { idSchema } from "@/lib/domain/fields";
import { pathsOf } from "@/lib/domain/paths";
import { RUBRIC_NAMES } from "@/lib/domain/scenario";
import { helpfulTurns } from "@/lib/monitoring/insights/helpful";
import { judgeSample } from "@/lib/monitoring/insights/judge-sample";
import {
  decisionQuery,
  expectMayReadText,
  forgetConversation,
  holdingsOf,
  lookUpConversations,
  lookUpDecisions,
  recordedQuery,
  sentUserFields,
  touchedQuery,
} from "@/lib/monitoring/insights/lookup";
import { summarize } from "@/lib/monitoring/insights/summary";
import { groupUnmatched } from "@/lib/monitoring/insights/unmatched";
import { createRouter, route } from "../route";

const TURNS_IN_PATHS = 10_000;

const scopeSchema = z.object({ traffic: trafficSchema, service_id: idSchema });

export const insightRoutes = createRouter()
  // The names of the user fields in recent live turns.
  .get(
    "/user-fields",
    route("read", {}, ({ studio, actor }) => sentUserFields(studio, actor)),
  )
  .get(
    "/summary",
    route("read", { query: scopeSchema }, async ({ studio, query }) => {
      await studio.recorder.flush();
      return summarize(studio, query);
    }),
  )
  .get(
    "/decisions",
    route("read", { query: decisionQuery }, ({ studio, actor, query }) =>
      lookUpDecisions(studio, actor, query),
    ),
  )
  .get(
    "/conversations",
    route("read", { query: touchedQuery }, ({ studio, query }) => lookUpConversations(studio, query)),
  )
  .get(
    "/paths",
    route("read", { query: scopeSchema }, async ({ studio, query }) => {
      await studio.recorder.flush();
      return pathsOf(await latestAppliedByTurn(studio.database, query, TURNS_IN_PATHS));
    }),
  )
  // Live turns that were rated helpful, as tests.
  .get(
    "/helpful",
    route("author", { query: scopeSchema.pick({ service_id: true }) }, ({ studio, query }) =>
      helpfulTurns(studio, query.service_id),
    ),
  )
  // What deleting the conversation would delete, for each service.
  .get(
    "/holdings",
    route("configure", { query: recordedQuery }, ({ studio, query }) => holdingsOf(studio, query)),
  )
  .delete(
    "/conversations",
    route("configure", { query: recordedQuery }, ({ studio, actor, query }) =>
      forgetConversation(studio, query, actor.name),
    ),
  )
  // The messages that nothing matched, grouped by meaning.
  .get(
    "/unmatched",
    route("simulate", { query: scopeSchema }, ({ studio, actor, query }) => {
      expectMayReadText(actor);
      return groupUnmatched(studio, query);
    }),
  )
  // The chat model's rulings on a sample of replies.
  .post(
    "/judge",
    route(
      "simulate",
      { body: scopeSchema.extend({ rubric: z.enum(RUBRIC_NAMES), behavior_id: idSchema.optional() }) },
      ({ studio, actor, body, signal }) => {
        expectMayReadText(actor);
        return judgeSample(studio, body, signal);
      },
    ),
  );
