import { desc, eq, getTableColumns, lt } from "drizzle-orm";
import { StudioError } from "@/lib/domain/errors";
import { type Database, write } from "./database";
import { failedCases, scenarioRuns } from "./schema/scenario-runs";

export type StoredRun = typeof scenarioRuns.$inferSelect;
export type RunEnding = Pick<StoredRun, "state" | "error" | "digest" | "report">;

export async function createRun(
  database: Database,
  run: Pick<StoredRun, "suite" | "revision" | "author">,
): Promise<StoredRun> {
  const row = { ...run, state: "running", started_at: new Date().toISOString() } as const;
  return database.insert(scenarioRuns).values(row).returning().get();
}

export async function endRun(database: Database, number: number, ending: RunEnding): Promise<void> {
  database.update(scenarioRuns).set(ending).where(eq(scenarioRuns.number, number)).run();
}

export async function readRun(database: Database, number: number): Promise<StoredRun> {
  const run = database.select().from(scenarioRuns).where(eq(scenarioRuns.number, number)).get();
  if (!run) throw new StudioError("not_found", `There is no run ${number}.`);
  return run;
}

/** Newest first. */
export async function listRuns(
  database: Database,
  limit: number,
  before = Infinity,
): Promise<Omit<StoredRun, "report">[]> {
  const { report: _report, ...columns } = getTableColumns(scenarioRuns);
  const older = database.select(columns).from(scenarioRuns).where(lt(columns.number, before));
  return older.orderBy(desc(columns.number)).limit(limit).all();
}

export async function rememberFailures(database: Database, fingerprints: readonly string[]): Promise<void> {
  if (fingerprints.length === 0) return;
  await write(database, (transaction) => {
    for (const fingerprint of fingerprints) {
      transaction.insert(failedCases).values({ fingerprint }).onConflictDoNothing().run();
    }
  });
}

export async function readFailures(database: Database): Promise<Set<string>> {
  const rows = database.select().from(failedCases).all();
  return new Set(rows.map(({ fingerprint }) => fingerprint));
}
