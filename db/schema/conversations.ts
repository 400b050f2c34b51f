import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Signals } from "@/lib/domain/conversation";
import type { Trace } from "@/lib/domain/trace";

export const conversations = sqliteTable(
  "conversations",
  {
    id: text().primaryKey(),
    title: text().notNull(),
    service_id: text().notNull(),
    persona_id: text(),
    /** What the next turn will be told, such as which held overrides to end. */
    next_signals: text({ mode: "json" }).$type<Signals>().notNull(),
    author: text().notNull(),
    created_at: text().notNull(),
    updated_at: text().notNull(),
  },
  (table) => [index("conversations_by_recency").on(table.updated_at)],
);

/** A turn holds its own input and its closing continuity, so a conversation can go on from any of them. */
export const turns = sqliteTable(
  "turns",
  {
    conversation_id: text()
      .notNull()
      .references(() => conversations.id, { onDelete: "cascade" }),
    number: integer().notNull(),
    text: text().notNull(),
    signals: text({ mode: "json" }).$type<Signals>().notNull(),
    reply: text({ mode: "json" }).$type<{ by: "model" | "typed"; text: string }>(),
    /** The user stopped the model's reply, or left before it ended. */
    stopped: integer({ mode: "boolean" }).notNull(),
    created_at: text().notNull(),
    trace: text({ mode: "json" }).$type<Trace>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversation_id, table.number] })],
);
