import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { upgrade } from "./upgrade";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };
export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];

/** Opens the file, creating it if need be, and brings its tables up to date. */
export function openDatabase(file: string, migrationsFolder: string): Database {
  const client = new Sqlite(file);
  try {
    // With WAL's usual NORMAL, a power cut can lose a save that was already acknowledged.
    client.pragma("synchronous = FULL");
    client.pragma("foreign_keys = ON");
    // What users said must not stay in the file once it is deleted.
    client.pragma("secure_delete = ON");
    upgrade(client, migrationsFolder);
    client.pragma("journal_mode = WAL");
  } catch (error) {
    client.close();
    throw error;
  }
  return drizzle(client);
}

/** Takes the write lock at once, so that what the work reads cannot change before it writes. */
export async function write<Result>(
  database: Database,
  work: (transaction: Transaction) => Result,
): Promise<Result> {
  return database.transaction(work, { behavior: "immediate" });
}
