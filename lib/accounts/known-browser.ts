import { parseSigned, serializeSigned } from "hono/utils/cookie";
import { sessionSecret } from "@/db/installation-store";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { secretHash } from "./secrets";

const YEAR_SECONDS = 365 * 24 * 3600;

/** One for each account, since people share browsers. */
function cookieName(email: string): string {
  return `studio.known_${secretHash(email).slice(0, 12)}`;
}

/** A `Set-Cookie` value that shows that this browser has been signed in to the account. It signs nobody in. */
export async function markBrowser(
  { database, environment }: StoresAnd<"environment">,
  email: string,
): Promise<string> {
  return serializeSigned(cookieName(email), email, await sessionSecret(database), {
    path: "/api/studio/sign-in",
    maxAge: YEAR_SECONDS,
    httpOnly: true,
    sameSite: "Strict",
    secure: environment.STUDIO_URL?.startsWith("https:"),
  });
}

export async function isKnownBrowser(
  { database }: Stores,
  email: string,
  headers: Headers,
): Promise<boolean> {
  const name = cookieName(email);
  const cookies = await parseSigned(headers.get("cookie") ?? "", await sessionSecret(database), name);
  return cookies[name] === email;
}
