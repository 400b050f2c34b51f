import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Announcement, Delivery, TargetRef, WebhookEvent } from "@/lib/domain/webhook";
import { escalations } from "./escalations";

export const webhooks = sqliteTable("webhooks", {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  url: text().notNull(),
  secret: text().notNull(),
  events: text({ mode: "json" }).$type<Announcement[]>().notNull(),
  targets: text({ mode: "json" }).$type<TargetRef[]>().notNull(),
});

/** The outbox. */
export const deliveries = sqliteTable(
  "webhook_deliveries",
  {
    id: text().primaryKey(),
    webhook_id: text()
      .notNull()
      .references(() => webhooks.id, { onDelete: "cascade" }),
    escalation_id: text().references(() => escalations.id, { onDelete: "cascade" }),
    event: text().$type<WebhookEvent>().notNull(),
    state: text().$type<Delivery["state"]>().notNull(),
    attempts: integer().notNull(),
    problem: text(),
    created_at: text().notNull(),
    /** Null unless it is pending. */
    next_attempt_at: text(),
    /** Emptied once it is delivered. */
    body: text().notNull(),
  },
  (table) => [
    index("deliveries_by_due_time").on(table.next_attempt_at),
    index("deliveries_by_escalation").on(table.escalation_id),
    index("deliveries_by_webhook").on(table.webhook_id, table.created_at),
  ],
);
