import { z } from "@hono/zod-openapi";
import { answerEscalation, countWaiting, listEscalations, readEscalation } from "@/db/escalation-store";
import { deliveriesOf } from "@/db/outbox-store";
import { acknowledgeAlarm, waitingAlarms } from "@/db/rollout-store";
import { INBOX_FOLDERS, type InboxEntry } from "@/lib/domain/inbox";
import { pageQuery } from "@/lib/domain/paging";
import type { Delivery } from "@/lib/domain/webhook";
import { createRouter, idParams, numberParams, route } from "../route";

export interface OpenedEntry extends InboxEntry {
  deliveries: Delivery[];
}

const listQuery = pageQuery.extend({ folder: z.enum(INBOX_FOLDERS).default("waiting") });

export const inboxRoutes = createRouter()
  .get(
    "/",
    route("answer", { query: listQuery }, ({ studio, query }) => listEscalations(studio.database, query)),
  )
  .get(
    "/count",
    route("answer", {}, async ({ studio: { database } }) => ({
      waiting: (await countWaiting(database)) + (await waitingAlarms(database)).length,
    })),
  )
  .get(
    "/alarms",
    route("answer", {}, ({ studio }) => waitingAlarms(studio.database)),
  )
  .post(
    "/alarms/:number/answer",
    route("answer", { params: numberParams }, ({ studio, actor, params }) =>
      acknowledgeAlarm(studio.database, params.number, actor.name),
    ),
  )
  .get(
    "/entries/:id",
    route("answer", { params: idParams }, async ({ studio, params }) => {
      const { database } = studio;
      const entry = await readEscalation(database, params.id);
      return { ...entry, deliveries: await deliveriesOf(database, entry.id) };
    }),
  )
  .post(
    "/entries/:id/answer",
    route(
      "answer",
      { params: idParams, body: z.strictObject({ needed: z.boolean().nullish() }) },
      async ({ studio, actor, params, body }) => {
        await answerEscalation(studio.database, params.id, body, actor.name);
      },
    ),
  );
