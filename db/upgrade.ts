import { chmodSync, rmSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { StudioError } from "@/lib/domain/errors";

/** Zero for a file that no studio has written. */
export function migrationsApplied(client: Sqlite.Database): number {
  const hasTable = client.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  return hasTable ? Number(client.prepare("select count(*) from __drizzle_migrations").pluck().get()) : 0;
}

/** A consistent copy, even while others write. It holds keys and conversations, so only its owner can read it. */
export function copyDatabase(client: Sqlite.Database, file: string): void {
  client.prepare("vacuum into ?").run(file);
  chmodSync(file, 0o600);
}

/** Copies the database aside before it migrates it, and leaves one from a newer version untouched. */
export function upgrade(client: Sqlite.Database, migrationsFolder: string): void {
  const [applied, known] = [migrationsApplied(client), readMigrationFiles({ migrationsFolder }).length];
  if (applied > known) {
    const message = `${client.name} was written by a newer version of Behavior Studio, and is left as it is. Upgrade to open it.`;
    throw new StudioError("invalid", message);
  }
  if (applied === known) return;
  if (applied > 0 && !client.memory) {
    const copy = `${client.name}.before-upgrade-${applied}`;
    rmSync(copy, { force: true });
    copyDatabase(client, copy);
  }
  migrate(drizzle(client), { migrationsFolder });
}
