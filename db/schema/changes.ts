import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { CHANGE_KINDS, DECISIONS, type ReviewComment } from "@/lib/domain/change";

export const changes = sqliteTable("changes", {
  number: integer().primaryKey({ autoIncrement: true }),
  title: text().notNull(),
  description: text().notNull(),
  author: text().notNull(),
  reviewer: text(),
  state: text({ enum: ["open", "published", "withdrawn"] }).notNull(),
  revision: integer().notNull(),
  created_at: text().notNull(),
});

export const changeEntries = sqliteTable(
  "change_entries",
  {
    change: integer()
      .notNull()
      .references(() => changes.number),
    kind: text({ enum: CHANGE_KINDS }).notNull(),
    id: text().notNull(),
    released_in: integer(),
  },
  (table) => [primaryKey({ columns: [table.change, table.kind, table.id] })],
);

/** The columns that a restore copies as they are from a verdict to a carried one. */
const judgement = () => ({
  basis: text().notNull(),
  decision: text({ enum: DECISIONS }).notNull(),
  reason: text().notNull(),
  reviewer: text().notNull(),
  self_approved: integer({ mode: "boolean" }).notNull(),
  at: text().notNull(),
});

/** Triggers refuse updates and deletes. */
export const verdicts = sqliteTable(
  "verdicts",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    change: integer()
      .notNull()
      .references(() => changes.number),
    kind: text({ enum: CHANGE_KINDS }).notNull(),
    id: text().notNull(),
    version: integer().notNull(),
    hash: text().notNull().default(""),
    ...judgement(),
  },
  (table) => [
    index("verdicts_by_change").on(table.change),
    index("verdicts_by_item").on(table.kind, table.id),
  ],
);

/**
 * Verdicts on disputed items, from a database that a restore replaced. They belong to no change here, so an approval
 * among them only lifts an objection. `version` is 0 if no version here has that content.
 */
export const carriedVerdicts = sqliteTable("carried_verdicts", {
  sequence: integer().primaryKey({ autoIncrement: true }),
  change: integer().notNull(),
  kind: text({ enum: CHANGE_KINDS }).notNull(),
  id: text().notNull(),
  version: integer().notNull(),
  hash: text().notNull(),
  ...judgement(),
  instruction: text(),
});

/** A safety case that a reviewer added to a change, and an item of that change that cannot ship without it. */
export const keptCases = sqliteTable(
  "kept_cases",
  {
    scenario_id: text().notNull(),
    kind: text({ enum: CHANGE_KINDS }).notNull(),
    id: text().notNull(),
    reviewer: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.scenario_id, table.kind, table.id] })],
);

export const comments = sqliteTable(
  "comments",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    change: integer()
      .notNull()
      .references(() => changes.number),
    item: text({ mode: "json" }).$type<ReviewComment["item"]>(),
    field: text().notNull(),
    text: text().notNull(),
    author: text().notNull(),
    at: text().notNull(),
  },
  (table) => [index("comments_by_change").on(table.change)],
);
