import { countDistinct } from "drizzle-orm";
import type { Database, Transaction } from "./database";
import { auditLog } from "./schema/audit";

/** True until a second account has ever existed. */
export function isAloneWithin(database: Database | Transaction): boolean {
  const people = database
    .select({ count: countDistinct(auditLog.actor) })
    .from(auditLog)
    .get();
  return (people?.count ?? 0) <= 1;
}

export async function isAlone(database: Database): Promise<boolean> {
  return isAloneWithin(database);
}
