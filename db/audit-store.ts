import { desc } from "drizzle-orm";
import type { Decision } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import type { Step } from "@/lib/domain/rollout";
import type { Transaction } from "./database";
import { auditLog } from "./schema/audit";

/** How the audit log names whoever ran a command on the data folder. */
export const COMMAND_LINE = "command line";

export interface AuditEntry {
  actor: string;
  action:
    | "created"
    | "updated"
    | "deleted"
    | "restored"
    | "submitted"
    | "commented"
    | Decision
    | "withdrawn"
    | "tested"
    | "published"
    | Step["action"];
  subject_kind: string;
  subject_id: string;
  /** Never a key, and never the text of a conversation. */
  before: object | null;
  after: object | null;
}

/** Covers an entry's own fields and the hash of the entry before it. */
export function auditHash(row: object, previous: string | undefined): string {
  return contentHash({ ...row, previous: previous ?? null });
}

/** Takes the transaction of the write it records, so that neither is stored without the other. */
export function appendAudit(transaction: Transaction, entry: AuditEntry): void {
  const previous = transaction
    .select({ hash: auditLog.hash })
    .from(auditLog)
    .orderBy(desc(auditLog.sequence))
    .limit(1)
    .get();
  const row = { ...entry, at: new Date().toISOString() };
  transaction
    .insert(auditLog)
    .values({ ...row, hash: auditHash(row, previous?.hash) })
    .run();
}
