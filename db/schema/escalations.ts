import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Destination } from "@/lib/domain/service";
import type { Escalation } from "@/lib/domain/trace";

export const escalations = sqliteTable(
  "escalations",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    at: text().notNull(),
    service_id: text().notNull(),
    service: text().notNull(),
    behavior_id: text(),
    behavior: text(),
    release: integer().notNull(),
    conversation_id: text(),
    user: text(),
    turn: integer().notNull(),
    turn_id: text(),
    target: text(),
    cause: text({ mode: "json" }).$type<Escalation["cause"]>().notNull(),
    destination: text().$type<Destination>(),
    delivered_at: text(),
    acknowledged_at: text(),
    acknowledged_by: text(),
    needed: integer({ mode: "boolean" }),
    summary: text({ mode: "json" }).$type<Escalation["summary"]>().notNull(),
  },
  (table) => [
    index("escalations_by_time").on(table.at),
    index("escalations_by_conversation").on(table.conversation_id),
    index("escalations_by_folder").on(table.acknowledged_at, table.destination, table.delivered_at),
  ],
);
