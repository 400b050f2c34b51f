import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { CHANGE_KINDS } from "@/lib/domain/change";
import type { Approval, Evidence, PinnedModels, ReleasedList, ReleaseException } from "@/lib/domain/release";

export type Manifest = Record<ReleasedList, { id: string; version: number }[]>;

/** Triggers refuse updates and deletes. */
export const releases = sqliteTable("releases", {
  number: integer().primaryKey({ autoIncrement: true }),
  hash: text().notNull(),
  author: text().notNull(),
  created_at: text().notNull(),
  note: text().notNull(),
  models: text({ mode: "json" }).$type<PinnedModels>().notNull(),
  change: integer(),
  exceptions: text({ mode: "json" }).$type<ReleaseException[]>().notNull(),
  evidence: text({ mode: "json" }).$type<Evidence>(),
  approvals: text({ mode: "json" }).$type<Approval[]>().notNull(),
  manifest: text({ mode: "json" }).$type<Manifest>().notNull(),
  engine: integer().notNull().default(1),
});

/** Withdrawn content. It is held whole, since a restore keeps it and may drop its version and its release. */
export const withdrawals = sqliteTable(
  "withdrawals",
  {
    id: text().notNull(),
    hash: text().notNull(),
    version: integer().notNull(),
    content: text({ mode: "json" }).notNull(),
    reviewer: text().notNull(),
    reason: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.hash] })],
);

/** What was taken back in a database that a restore replaced. `version` is 0 if no version here has that content. */
export const carriedRollbacks = sqliteTable(
  "carried_rollbacks",
  {
    kind: text({ enum: CHANGE_KINDS }).notNull(),
    id: text().notNull(),
    version: integer().notNull(),
    hash: text().notNull(),
    content: text({ mode: "json" }).$type<object>().notNull(),
    cause: text({ enum: ["rollback", "rollout_ended"] }).notNull(),
    reviewer: text().notNull(),
    reason: text().notNull(),
    at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.id, table.hash, table.at] })],
);

/** Safety cases that a release has relied on. None of them can become a known gap. */
export const passedCases = sqliteTable("passed_cases", {
  key: text().primaryKey(),
});
