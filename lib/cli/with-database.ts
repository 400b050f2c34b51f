import { existsSync } from "node:fs";
import type { z } from "zod";
import { type Database, openDatabase } from "@/db/database";
import { workspaceKind } from "@/db/installation-store";
import { databaseFile, dataFolder, packagePath } from "@/lib/config/paths";
import { StudioError } from "@/lib/domain/errors";

/** How the audit log names whoever ran a command on the data folder. */
export const COMMAND_LINE = "command line";

export function readArgument<Value>(name: string, schema: z.ZodType<Value>, given: string): Value {
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw new StudioError("invalid", `${name} ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}

/** Opens the data folder's database and no model. A running studio sees what is written at once. */
export async function withAccounts<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  const file = databaseFile();
  const database = existsSync(file) ? openDatabase(file, packagePath("db", "migrations")) : undefined;
  try {
    if (database && (await workspaceKind(database)) !== "new") return await work(database);
    throw new StudioError(
      "invalid",
      `${dataFolder()} has no accounts yet. Start the studio and set it up first, or set STUDIO_DATA_DIR to another folder.`,
    );
  } finally {
    database?.$client.close();
  }
}
