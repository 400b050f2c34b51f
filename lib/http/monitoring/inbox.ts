import { createRoute, z } from "@hono/zod-openapi";
import {
  answerEscalation,
  countWaiting,
  type InboxRow,
  listEscalations,
  readEscalation,
} from "@/db/escalation-store";
import { deliveriesOf } from "@/db/outbox-store";
import { INBOX_FOLDERS, type InboxEntry } from "@/lib/domain/inbox";
import { type Page, pageQuery } from "@/lib/domain/paging";
import type { Delivery } from "@/lib/domain/webhook";
import { createRouter, idParams, jsonBody, requires, returns } from "../route";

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
      responses: returns<{ waiting: number }>("How many nobody has yet"),
    }),
    async (context) => context.json({ waiting: await countWaiting(context.var.studio.database) }, 200),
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
