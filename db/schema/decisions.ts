import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Batch, BatchSide } from "@/lib/domain/batch";
import type { DecisionRecord, DecisionText, Enforcement, Rating, Score } from "@/lib/domain/decision";

export const decisions = sqliteTable(
  "decisions",
  {
    sequence: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    at: text().notNull(),
    traffic: text().notNull(),
    source: text().$type<DecisionRecord["source"]>().notNull(),
    service_id: text().notNull(),
    release: integer(),
    conversation_id: text(),
    turn: integer().notNull(),
    mode: text().$type<NonNullable<DecisionRecord["mode"]>>(),
    selector: text().$type<DecisionRecord["selector"]>().notNull(),
    degraded: text(),
    engine_ms: real().notNull(),
    near_miss: integer().notNull(),
    label: text(),
    weight: integer(),
    behaviors: text({ mode: "json" }).$type<Score[]>().notNull(),
    enforcement: text({ mode: "json" }).$type<Enforcement>(),
    rollout: text({ mode: "json" }).$type<NonNullable<DecisionRecord["rollout"]>>(),
  },
  (table) => [
    index("decisions_by_time").on(table.traffic, table.at),
    index("decisions_by_conversation").on(table.conversation_id, table.traffic, table.at),
    index("decisions_near_misses").on(table.traffic, table.service_id, table.at).where(sql`near_miss = 1`),
  ],
);

/** The one place where a decision's text is kept. */
export const decisionTexts = sqliteTable(
  "decision_texts",
  {
    decision: integer()
      .primaryKey()
      .references(() => decisions.sequence, { onDelete: "cascade" }),
    traffic: text().notNull(),
    service_id: text().notNull(),
    text: text({ mode: "json" }).$type<DecisionText>().notNull(),
  },
  (table) => [index("decision_texts_by_service").on(table.traffic, table.service_id)],
);

/** One row for each behavior that applied on a turn. */
export const activations = sqliteTable(
  "activations",
  {
    decision: integer()
      .notNull()
      .references(() => decisions.sequence, { onDelete: "cascade" }),
    behavior_id: text().notNull(),
    version: integer().notNull(),
    traffic: text().notNull(),
    conversation_id: text(),
    turn: integer().notNull(),
    at: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.decision, table.behavior_id] }),
    index("activations_by_behavior").on(table.traffic, table.behavior_id, table.conversation_id),
    index("activations_by_time").on(
      table.traffic,
      table.behavior_id,
      table.at,
      table.decision,
      table.version,
    ),
  ],
);

/** It may arrive before its decision does, so it has no foreign key. */
export const feedback = sqliteTable("feedback", {
  decision_id: text().primaryKey(),
  rating: text().$type<Rating>().notNull(),
  at: text().notNull(),
});

/** What an app reports of a turn or of a conversation. Like a rating, it may arrive first. */
export const outcomes = sqliteTable(
  "outcomes",
  {
    of: text().$type<"turn" | "conversation">().notNull(),
    id: text().notNull(),
    name: text().notNull(),
    at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.of, table.id, table.name] })],
);

/** Written with the decisions that it counts. An empty `behavior_id` stands for the whole service. */
export const dailyCounts = sqliteTable(
  "daily_counts",
  {
    traffic: text().notNull(),
    service_id: text().notNull(),
    day: text().notNull(),
    behavior_id: text().notNull(),
    turns: integer().notNull(),
    matched: integer().notNull(),
    overrides: integer().notNull(),
    repeats: integer().notNull(),
    degraded: integer().notNull(),
    engine_ms: real().notNull(),
    helpful: integer().notNull(),
    unhelpful: integer().notNull(),
    /** Replies that were checked for wording, and those of them that had to be put right. */
    checked: integer().notNull().default(0),
    corrected: integer().notNull().default(0),
    /** For a behavior, these are not among its `turns`. */
    unsure: integer().notNull().default(0),
    /** Replies that were started while the chat model judged. */
    early_kept: integer().notNull().default(0),
    early_cancelled: integer().notNull().default(0),
    early_saved_ms: real().notNull().default(0),
    early_wasted_tokens: integer().notNull().default(0),
  },
  (table) => [primaryKey({ columns: [table.traffic, table.service_id, table.day, table.behavior_id] })],
);

export const dailyLatencies = sqliteTable(
  "daily_latencies",
  {
    traffic: text().notNull(),
    service_id: text().notNull(),
    day: text().notNull(),
    up_to_ms: integer().notNull(),
    turns: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.traffic, table.service_id, table.day, table.up_to_ms] })],
);

export const dailyDrops = sqliteTable("daily_drops", {
  day: text().primaryKey(),
  dropped: integer().notNull(),
});

export const batches = sqliteTable("batches", {
  number: integer().primaryKey({ autoIncrement: true }),
  file: text().notNull(),
  service_id: text().notNull(),
  author: text().notNull(),
  created_at: text().notNull(),
  turns: integer().notNull(),
  sides: text({ mode: "json" }).$type<BatchSide[]>().notNull(),
  state: text().$type<Batch["state"]>().notNull(),
  error: text(),
});
