import { createRoute, z } from "@hono/zod-openapi";
import {
  answerEscalation,
  countWaiting,
  type InboxRow,
  listEscalations,
  readEscalation,
} from "@/db/escalation-store";
import { deliveriesOf } from "@/db/outbox-store";
import { acknowledgeAlarm, type WaitingAlarm, waitingAlarms } from "@/db/rollout-store";
import { INBOX_FOLDERS, type InboxEntry } from "@/lib/domain/inbox";
import { type Page, pageQuery } from "@/lib/domain/paging";
import type { Delivery } from "@/lib/domain/webhook";
import { createRouter, idParams, jsonBody, numberParams, requires, returns } from "../route";

export interface OpenedEntry extends InboxEntry {
  deliveries: Delivery[];
}

const listQuery = pageQuery.extend({ folder: z.enum(INBOX_FOLDERS).default("waiting") });

export const inboxRoutes = createRouter()
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "get",
      path: "/",
      request: { query: listQuery },
      responses: returns<Page<InboxRow>>("A page of a folder"),
    }),
    async (context) => {
      return context.json(
        await listEscalations(context.var.studio.database, context.req.valid("query")),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "get",
      path: "/count",
      responses: returns<{ waiting: number }>("How many escalations and alarms nobody has yet"),
    }),
    async (context) => {
      const { database } = context.var.studio;
      return context.json(
        { waiting: (await countWaiting(database)) + (await waitingAlarms(database)).length },
        200,
      );
    },
  )
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "get",
      path: "/alarms",
      responses: returns<WaitingAlarm[]>("What rollouts' guards have raised, and nobody has acknowledged"),
    }),
    async (context) => context.json(await waitingAlarms(context.var.studio.database), 200),
  )
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "post",
      path: "/alarms/{number}/answer",
      request: { params: numberParams },
      responses: returns<null>("It is acknowledged"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      await acknowledgeAlarm(studio.database, context.req.valid("param").number, actor.name);
      return context.json(null, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "get",
      path: "/entries/{id}",
      request: { params: idParams },
      responses: returns<OpenedEntry>("One escalation, with its summary"),
    }),
    async (context) => {
      const { database } = context.var.studio;
      const entry = await readEscalation(database, context.req.valid("param").id);
      return context.json({ ...entry, deliveries: await deliveriesOf(database, entry.id) }, 200);
    },
  )
  .openapi(
    createRoute({
      ...requires("answer"),
      method: "post",
      path: "/entries/{id}/answer",
      request: { params: idParams, body: jsonBody(z.strictObject({ needed: z.boolean().nullish() })) },
      responses: returns<null>("It is acknowledged"),
    }),
    async (context) => {
      const { studio, actor } = context.var;
      const { id } = context.req.valid("param");
      await answerEscalation(studio.database, id, context.req.valid("json"), actor.name);
      return context.json(null, 200);
    },
  );
