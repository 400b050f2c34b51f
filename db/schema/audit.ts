import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Append-only. Each row's hash covers its own fields and the hash of the row before it. */
export const auditLog = sqliteTable(
  "audit_log",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    at: text().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    subject_kind: text().notNull(),
    subject_id: text().notNull(),
    before: text({ mode: "json" }),
    after: text({ mode: "json" }),
    hash: text().notNull(),
  },
  (table) => [index("audit_log_by_subject").on(table.subject_kind, table.subject_id)],
);
