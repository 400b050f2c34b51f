import { existsSync } from "node:fs";
import { sqlite } from "@/bin/sqlite";
import { runStep } from "@/bin/step";
import { type Database, openDatabase } from "@/db/database";
import { workspaceKind } from "@/db/installation-store";
import { databaseFile, dataFolder, packagePath } from "@/lib/config/paths";
import { messageOf, StudioError } from "@/lib/domain/errors";

/** Comes before a command's first use of a database. */
export async function ensureSqlite(): Promise<void> {
  try {
    if (!(await sqlite.isDone())) await runStep(sqlite);
  } catch (error) {
    throw new StudioError("unavailable", messageOf(error), { cause: error });
  }
}

function notSetUp(): StudioError {
  const cure = "Start the studio and set it up first, or set STUDIO_DATA_DIR to another folder.";
  return new StudioError("invalid", `${dataFolder()} has no accounts yet. ${cure}`);
}

/** Opens the data folder's database and no model. A running studio sees what is written at once. */
export async function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  if (!existsSync(databaseFile())) throw notSetUp();
  await ensureSqlite();
  const database = openDatabase(databaseFile(), packagePath("db", "migrations"));
  try {
    return await work(database);
  } finally {
    database.$client.close();
  }
}

export function withAccounts<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  return withDatabase(async (database) => {
    if ((await workspaceKind(database)) === "new") throw notSetUp();
    return work(database);
  });
}
