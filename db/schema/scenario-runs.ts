import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SuiteReport } from "@/lib/domain/scenario-result";
import type { RunDigest, Suite } from "@/lib/domain/scenario-run";

export const scenarioRuns = sqliteTable("scenario_runs", {
  number: integer().primaryKey({ autoIncrement: true }),
  suite: text({ mode: "json" }).$type<Suite>().notNull(),
  /** The workspace's revision, which tells whether anything was saved since. */
  revision: integer().notNull(),
  author: text().notNull(),
  started_at: text().notNull(),
  state: text({ enum: ["running", "finished", "cancelled", "broken"] }).notNull(),
  /** Why a broken run stopped. */
  error: text(),
  digest: text({ mode: "json" }).$type<RunDigest>(),
  report: text({ mode: "json" }).$type<SuiteReport>(),
});

/** Safety cases that failed with a chat model taking part, so that running them again cannot turn them green. */
export const failedCases = sqliteTable("failed_cases", {
  fingerprint: text().primaryKey(),
});
