import { drizzleAdapter } from "better-auth/adapters/drizzle";
import type { Database } from "./database";
import { credentials, people, sessions, verifications } from "./schema/accounts";

export function authAdapter(database: Database): ReturnType<typeof drizzleAdapter> {
  const schema = { user: people, session: sessions, account: credentials, verification: verifications };
  return drizzleAdapter(database, { provider: "sqlite", schema });
}
