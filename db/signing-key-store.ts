import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "./database";
import { settings } from "./schema/settings";

const KEY = "signing_key";

/** The workspace's private key. The first caller's `create` makes it, and it never changes. */
export async function readSigningKey(database: Database, create: () => string): Promise<string> {
  const read = (): unknown => database.select().from(settings).where(eq(settings.key, KEY)).get()?.value;
  if (read() === undefined) {
    database.insert(settings).values({ key: KEY, value: create() }).onConflictDoNothing().run();
  }
  return z.string().parse(read());
}
