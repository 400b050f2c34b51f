import { parseSigned, serializeSigned } from "hono/utils/cookie";
import { sessionSecret } from "@/db/installation-store";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { secretHash } from "./secrets";

const YEAR_SECONDS = 365 * 24 * 3600;

/** One for each mark, since people share browsers. */
function cookieName(mark: string): string {
  return `studio.known_${secretHash(mark).slice(0, 12)}`;
}

/** A `Set-Cookie` value that shows what this browser has proved, such as an account by its address. It is no session. */
export async function markBrowser(
  { database, environment }: StoresAnd<"environment">,
  mark: string,
): Promise<string> {
  return serializeSigned(cookieName(mark), mark, await sessionSecret(database), {
    path: "/api/studio",
    maxAge: YEAR_SECONDS,
    httpOnly: true,
    sameSite: "Strict",
    secure: environment.STUDIO_URL?.startsWith("https:"),
  });
}

export async function isKnownBrowser({ database }: Stores, mark: string, headers: Headers): Promise<boolean> {
  const name = cookieName(mark);
  const cookies = await parseSigned(headers.get("cookie") ?? "", await sessionSecret(database), name);
  return cookies[name] === mark;
}
