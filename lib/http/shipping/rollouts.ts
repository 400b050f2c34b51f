import { createRoute, z } from "@hono/zod-openapi";
import { outcomeNames } from "@/db/decision-store";
import { listRollouts } from "@/db/rollout-store";
import { lineSchema, noteSchema } from "@/lib/domain/fields";
import { REACTIONS, type Rollout, shareSchema } from "@/lib/domain/rollout";
import {
  endRollout,
  type RolloutPage,
  resumeRollout,
  rolloutPage,
  widenRollout,
} from "@/lib/shipping/rollouts/steer";
import { simulateRollout } from "@/lib/studio/first-run/sample-rollout";
import { createRouter, jsonBody, numberParams, requires, returns } from "../route";

export const rolloutRoutes = createRouter()
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/",
      responses: returns<Rollout[]>("Newest first"),
    }),
    async (context) => context.json(await listRollouts(context.var.studio.database), 200),
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/outcomes",
      responses: returns<string[]>("The names of the outcomes that apps report"),
    }),
    async (context) => context.json(await outcomeNames(context.var.studio.database), 200),
  )
  .openapi(
    createRoute({
      ...requires("simulate"),
      method: "post",
      path: "/simulation",
      request: { body: jsonBody(z.strictObject({ reaction: z.enum(REACTIONS) })) },
      responses: returns<null>("The sample's open rollout has had simulated conversations"),
    }),
    async (context) => {
      await simulateRollout(context.var.studio, context.req.valid("json").reaction);
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("read"),
      method: "get",
      path: "/{number}",
      request: { params: numberParams },
      responses: returns<RolloutPage>("The rollout, with its results"),
    }),
    async (context) =>
      context.json(await rolloutPage(context.var.studio, context.req.valid("param").number), 200),
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      method: "post",
      path: "/{number}/share",
      request: { params: numberParams, body: jsonBody(z.strictObject({ share: shareSchema })) },
      responses: returns<null>("It is widened, or completed"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      await widenRollout(
        studio,
        context.req.valid("param").number,
        context.req.valid("json").share,
        actor.name,
      );
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      // Like an escalation, an alarm is answered by a person and never by a key.
      ...requires("answer"),
      method: "post",
      path: "/{number}/resumption",
      request: { params: numberParams, body: jsonBody(z.strictObject({ reason: lineSchema })) },
      responses: returns<null>("It can be widened again"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      await resumeRollout(
        studio,
        context.req.valid("param").number,
        context.req.valid("json").reason,
        actor.name,
      );
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("publish"),
      method: "post",
      path: "/{number}/end",
      request: { params: numberParams, body: jsonBody(z.strictObject({ reason: noteSchema })) },
      responses: returns<null>("Everyone has the older release's content"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      await endRollout(
        studio,
        context.req.valid("param").number,
        context.req.valid("json").reason,
        actor.name,
      );
      return context.json(null, 200);
    },
  );
