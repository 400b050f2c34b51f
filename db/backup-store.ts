import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { appendAudit, COMMAND_LINE } from "./audit-store";
import { type Database, write } from "./database";
import { copyDatabase, migrationsApplied } from "./upgrade";

const BUSY = { tries: 250, pauseMs: 20 };

/** Copies a studio's database to a new file, whatever version wrote it, and changes nothing in it. */
export async function copyStudioFile(source: string, destination: string): Promise<void> {
  let client: Sqlite.Database | undefined;
  try {
    client = new Sqlite(source, { readonly: true, fileMustExist: true });
    if (migrationsApplied(client) === 0) throw new Error("it is not a Behavior Studio database");
    const health = client.pragma("quick_check", { simple: true });
    if (health !== "ok") throw new Error(`it is damaged: ${health}`);
    copyDatabase(client, destination);
  } catch (error) {
    throw new StudioError("invalid", `Cannot copy ${source} to ${destination}: ${messageOf(error)}.`, {
      cause: error,
    });
  } finally {
    client?.close();
  }
}

export function isDamaged(file: string): boolean {
  const client = new Sqlite(file, { readonly: true });
  try {
    return client.pragma("quick_check", { simple: true }) !== "ok";
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) return true;
    throw error;
  } finally {
    client.close();
  }
}

/** Another process has it open, even if that is idle. */
export function isInUse(file: string): boolean {
  const client = new Sqlite(file, { timeout: 0 });
  try {
    client.pragma("locking_mode = EXCLUSIVE");
    client.exec("BEGIN EXCLUSIVE; ROLLBACK");
    return false;
  } catch (error) {
    return error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY";
  } finally {
    client.close();
  }
}

/** Changes with each restore, which tells a running studio that all it has cached is void. */
export async function restoreCount(database: Database): Promise<number> {
  return Number(database.$client.pragma("user_version", { simple: true }));
}

/**
 * Replaces all of the file with `backup`, in one transaction that other connections wait for. `catchUp` comes right
 * before each attempt, for what a running studio has written since.
 */
export async function replaceFile(
  file: string,
  backup: Database,
  restores: number,
  name: string,
  catchUp: () => Promise<void>,
): Promise<void> {
  await write(backup, (transaction) => {
    const subject = { subject_kind: "backup", subject_id: name };
    appendAudit(transaction, {
      ...subject,
      actor: COMMAND_LINE,
      action: "restored",
      before: null,
      after: null,
    });
  });
  backup.$client.pragma(`user_version = ${restores + 1}`);
  for (let tries = 0; tries < BUSY.tries; tries++) {
    await catchUp();
    // While another connection writes, better-sqlite3 copies nothing and resolves all the same.
    const copied = await backup.$client.backup(file, { progress: ({ totalPages }) => totalPages });
    if (copied.totalPages > 0) return;
    await sleep(BUSY.pauseMs);
  }
  throw new StudioError("conflict", `${file} is being written to, so nothing was restored. Try again.`);
}
