import { readdirSync } from "node:fs";
import path from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { and, eq, getTableName, inArray, lt, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { type Batch, trafficsOf } from "@/lib/domain/batch";
import { isSimulated, REAL_TRAFFIC } from "@/lib/domain/decision";
import { messageOf, StudioError } from "@/lib/domain/errors";
import type { Database } from "./database";
import { expireEscalations } from "./escalation-store";
import {
  decisionsOf,
  escalationsOf,
  type RecordedConversation,
  testsOf,
} from "./recorded-conversation-queries";
import { conversations } from "./schema/conversations";
import { batches, decisions, feedback, outcomes } from "./schema/decisions";
import { escalations } from "./schema/escalations";
import { pastTurns } from "./schema/past-turns";
import { rolloutConversations } from "./schema/rollouts";
import { tests } from "./schema/tests";

// An upgrade, a restore and leaving the sample each set a database aside. What users said leaves those as it leaves the
// studio's own. They are never migrated, since an older version may have to open them, so any table can be missing.

const SET_ASIDE = /^(.+\.before-(upgrade|restore)-\d+|sample-\d+\.db)$/;
const AT_ONCE = 1_000;

type Erasure = (copy: Database) => Promise<void>;

function has({ $client }: Database, table: SQLiteTable): boolean {
  return $client.prepare("select 1 from sqlite_master where name = ?").get(getTableName(table)) !== undefined;
}

async function erase(copy: Database, table: SQLiteTable, where: SQL | undefined): Promise<void> {
  if (!has(copy, table)) return;
  const rowid = sql`rowid`;
  const some = copy.select({ rowid }).from(table).where(where).limit(AT_ONCE);
  while (copy.delete(table).where(inArray(rowid, some)).run().changes === AT_ONCE) await breathe();
}

export function expired(before: string): Erasure {
  return async (copy) => {
    await erase(copy, decisions, and(inArray(decisions.traffic, REAL_TRAFFIC), lt(decisions.at, before)));
    for (const table of [pastTurns, feedback, outcomes, rolloutConversations])
      await erase(copy, table, lt(table.at, before));
    if (has(copy, escalations)) await expireEscalations(copy, before);
  };
}

export function recordedConversation(which: RecordedConversation): Erasure {
  return async (copy) => {
    await erase(copy, decisions, decisionsOf(which));
    if (which.traffics.some(isSimulated)) return;
    await erase(copy, escalations, escalationsOf(which));
    await erase(copy, tests, testsOf(which));
    await erase(copy, pastTurns, eq(pastTurns.conversation_id, which.conversation_id));
    await erase(copy, outcomes, eq(outcomes.id, which.conversation_id));
  };
}

export function playgroundConversations(ids: readonly string[]): Erasure {
  return (copy) => erase(copy, conversations, inArray(conversations.id, ids));
}

export function batchRun({ number, created_at }: Batch): Erasure {
  // After a restore, another run can have the same number.
  const same = and(eq(batches.number, number), eq(batches.created_at, created_at));
  return async (copy) => {
    if (!has(copy, batches) || (await copy.$count(batches, same)) === 0) return;
    await erase(copy, decisions, inArray(decisions.traffic, trafficsOf(number)));
    await erase(copy, batches, same);
  };
}

/** Tries every copy beside the database, and then throws if one was not erased. */
export async function eraseFromCopies({ $client }: Database, erasure: Erasure): Promise<void> {
  if ($client.memory) return;
  const folder = path.dirname($client.name);
  const problems: string[] = [];
  for (const name of readdirSync(folder).filter((one) => SET_ASIDE.test(one))) {
    let client: Sqlite.Database | undefined;
    try {
      client = new Sqlite(path.join(folder, name), { fileMustExist: true });
      client.pragma("foreign_keys = ON");
      client.pragma("secure_delete = ON");
      await erasure(drizzle(client));
    } catch (error) {
      problems.push(`${name} (${messageOf(error)})`);
    } finally {
      client?.close();
    }
  }
  if (problems.length === 0) return;
  const message = `It is deleted from the studio, but not from ${problems.join(", ")} in the data folder. Remove that copy.`;
  throw new StudioError("conflict", message);
}
