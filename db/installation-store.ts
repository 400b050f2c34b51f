import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { countPeople } from "./account-store";
import type { Database } from "./database";
import { settings } from "./schema/settings";

/** `new` until the first run has made it one of the others. */
export type WorkspaceKind = "new" | "sample" | "own";

type Key = "is_sample" | "session_secret";

function read(database: Database, key: Key): unknown {
  return database.select().from(settings).where(eq(settings.key, key)).get()?.value;
}

function writeOnce(database: Database, key: Key, value: unknown): void {
  database.insert(settings).values({ key, value }).onConflictDoNothing().run();
}

export async function workspaceKind(database: Database): Promise<WorkspaceKind> {
  if (read(database, "is_sample")) return "sample";
  return countPeople(database) > 0 ? "own" : "new";
}

export async function markAsSample(database: Database): Promise<void> {
  writeOnce(database, "is_sample", true);
}

/** Signs session cookies. It is made on first use. */
export async function sessionSecret(database: Database): Promise<string> {
  writeOnce(database, "session_secret", randomBytes(32).toString("base64url"));
  return z.string().parse(read(database, "session_secret"));
}
