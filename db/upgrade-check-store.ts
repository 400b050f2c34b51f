import { and, desc, eq, ne } from "drizzle-orm";
import { type UpgradeCheck, upgradeCheckSchema } from "@/lib/domain/release";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { auditLog } from "./schema/audit";
import { releases } from "./schema/releases";

function lastWithin(database: Database | Transaction, engine: number): UpgradeCheck | undefined {
  const isOne = and(eq(auditLog.action, "tested"), eq(auditLog.subject_kind, "release"));
  const row = database.select().from(auditLog).where(isOne).orderBy(desc(auditLog.sequence)).limit(1).get();
  const check = row && upgradeCheckSchema.parse(row.after);
  return check?.engine === engine ? check : undefined;
}

/** The audit log is where they are kept. */
export async function lastUpgradeCheck(
  database: Database,
  engine: number,
): Promise<UpgradeCheck | undefined> {
  return lastWithin(database, engine);
}

export async function hasReleaseOfOtherEngine(database: Database, engine: number): Promise<boolean> {
  const others = database
    .select({ number: releases.number })
    .from(releases)
    .where(ne(releases.engine, engine));
  return others.limit(1).get() !== undefined;
}

/** The first result for a release stands, and is given back. */
export async function saveUpgradeCheck(database: Database, check: UpgradeCheck): Promise<UpgradeCheck> {
  return write(database, (transaction) => {
    const last = lastWithin(transaction, check.engine);
    const isSame = last?.release === check.release && last.older === check.older;
    if (last && (isSame || last.release > check.release)) return last;
    const subject = { subject_kind: "release", subject_id: String(check.release) };
    appendAudit(transaction, { actor: "upgrade", action: "tested", ...subject, before: null, after: check });
    return check;
  });
}
