import { desc, eq } from "drizzle-orm";
import type { ApiKey } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { personColumns } from "./account-store";
import { appendAudit } from "./audit-store";
import { type Database, write } from "./database";
import { apiKeys, people } from "./schema/accounts";

const { id, name, role, start, created_at, last_used_at } = apiKeys;
const columns = { id, name, role, start, created_at, last_used_at, owner: personColumns };
const ownedBy = eq(apiKeys.owner_id, people.id);

/** Newest first. */
export async function listKeys(database: Database): Promise<ApiKey[]> {
  return database.select(columns).from(apiKeys).innerJoin(people, ownedBy).orderBy(desc(created_at)).all();
}

export async function findKey(database: Database, hash: string): Promise<ApiKey | undefined> {
  return database
    .select(columns)
    .from(apiKeys)
    .innerJoin(people, ownedBy)
    .where(eq(apiKeys.hash, hash))
    .get();
}

export async function addKey(
  database: Database,
  { owner, ...key }: ApiKey,
  hash: string,
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    transaction
      .insert(apiKeys)
      .values({ ...key, hash, owner_id: owner.id })
      .run();
    const after = { name: key.name, role: key.role, owner: owner.email };
    appendAudit(transaction, {
      actor,
      action: "created",
      subject_kind: "key",
      subject_id: key.id,
      before: null,
      after,
    });
  });
}

export async function revokeKey(database: Database, keyId: string, actor: string): Promise<void> {
  await write(database, (transaction) => {
    const before = transaction.delete(apiKeys).where(eq(id, keyId)).returning({ name, role }).get();
    if (!before) throw new StudioError("not_found", "This key has already been revoked.");
    appendAudit(transaction, {
      actor,
      action: "deleted",
      subject_kind: "key",
      subject_id: keyId,
      before,
      after: null,
    });
  });
}

export async function noteKeyUse(database: Database, keyId: string): Promise<void> {
  database.update(apiKeys).set({ last_used_at: new Date().toISOString() }).where(eq(id, keyId)).run();
}
