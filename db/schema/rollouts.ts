import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Alarm, Audience, Guard, Rollout, Side, Step } from "@/lib/domain/rollout";

/** Only the last can be open. */
export const rollouts = sqliteTable("rollouts", {
  number: integer().primaryKey(),
  state: text().$type<Rollout["state"]>().notNull(),
  note: text().notNull(),
  older: integer().notNull(),
  newer: integer().notNull(),
  share: integer().notNull(),
  audience: text({ mode: "json" }).$type<Audience>(),
  guard: text({ mode: "json" }).$type<Guard>().notNull(),
  accepted: text({ mode: "json" }).$type<string[]>().notNull(),
  alarm: text({ mode: "json" }).$type<Alarm>(),
  services: text({ mode: "json" }).$type<string[]>().notNull(),
  behaviors: text({ mode: "json" }).$type<string[]>().notNull(),
  simulated: integer({ mode: "boolean" }).notNull(),
  steps: text({ mode: "json" }).$type<Step[]>().notNull(),
});

/** What each conversation has had so far, so that a further turn or rating does not count it twice. */
export const rolloutConversations = sqliteTable(
  "rollout_conversations",
  {
    conversation: text().notNull(),
    share: integer().notNull(),
    side: text().$type<Side>().notNull(),
    at: text().notNull(),
    counts: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.conversation, table.share, table.side] }),
    index("rollout_conversations_by_time").on(table.at),
  ],
);

/** Written with the conversations that it sums. It names none, so it outlasts them. */
export const rolloutTotals = sqliteTable(
  "rollout_totals",
  {
    rollout: integer().notNull(),
    share: integer().notNull(),
    side: text().$type<Side>().notNull(),
    measure: text().notNull(),
    sum: real().notNull(),
    squares: real().notNull(),
  },
  (table) => [primaryKey({ columns: [table.rollout, table.share, table.side, table.measure] })],
);
