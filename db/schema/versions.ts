import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/** Every version of every item. Triggers refuse updates and deletes. */
export const versions = sqliteTable(
  "versions",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    kind: text().notNull(),
    id: text().notNull(),
    version: integer().notNull(),
    content: text({ mode: "json" }).notNull(),
    hash: text().notNull(),
    author: text().notNull(),
    note: text().notNull(),
    created_at: text().notNull(),
  },
  (table) => [uniqueIndex("versions_by_item").on(table.kind, table.id, table.version)],
);
