import { desc, eq, inArray, lt } from "drizzle-orm";
import { type Batch, trafficsOf } from "@/lib/domain/batch";
import { StudioError } from "@/lib/domain/errors";
import { appendAudit } from "./audit-store";
import { type Database, write } from "./database";
import { batches, dailyCounts, dailyLatencies, decisions } from "./schema/decisions";

type NewBatch = Pick<Batch, "file" | "service_id" | "author" | "turns" | "sides">;

export async function createBatch(database: Database, batch: NewBatch): Promise<Batch> {
  const row = { ...batch, created_at: new Date().toISOString(), state: "running" as const };
  return database.insert(batches).values(row).returning().get();
}

export async function endBatch(
  database: Database,
  number: number,
  ending: Pick<Batch, "state" | "error">,
): Promise<void> {
  database.update(batches).set(ending).where(eq(batches.number, number)).run();
}

export async function readBatch(database: Database, number: number): Promise<Batch> {
  const batch = database.select().from(batches).where(eq(batches.number, number)).get();
  if (!batch) throw new StudioError("not_found", `There is no batch run ${number}.`);
  return batch;
}

/** Newest first. */
export async function listBatches(database: Database, limit: number, before = Infinity): Promise<Batch[]> {
  const { number } = batches;
  return database.select().from(batches).where(lt(number, before)).orderBy(desc(number)).limit(limit).all();
}

/** With its decisions, their text and their counts. */
export async function deleteBatch(database: Database, number: number, actor: string): Promise<void> {
  await write(database, (transaction) => {
    const { changes } = transaction.delete(batches).where(eq(batches.number, number)).run();
    if (changes === 0) return;
    for (const table of [decisions, dailyCounts, dailyLatencies]) {
      transaction
        .delete(table)
        .where(inArray(table.traffic, trafficsOf(number)))
        .run();
    }
    const subject = { subject_kind: "batch_run", subject_id: String(number) };
    appendAudit(transaction, { actor, action: "deleted", ...subject, before: null, after: null });
  });
}
