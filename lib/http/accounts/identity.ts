import type { Context, Next } from "hono";
import { actorOfKey, actorOfPerson } from "@/lib/accounts/keys";
import type { Actor } from "@/lib/accounts/permissions";
import { type Cookies, signedInPerson } from "@/lib/accounts/sessions";
import { StudioError } from "@/lib/domain/errors";
import type { Studio } from "@/lib/studio/studio";
import type { AppEnv } from "../route";

/** Another scheme, such as a proxy's Basic, is not ours and leaves the session to decide. */
const BEARER = /^bearer\b\s*(.*)$/i;

async function actorFrom(studio: Studio, headers: Headers): Promise<Actor> {
  const key = headers.get("authorization")?.match(BEARER)?.[1];
  if (key !== undefined) return actorOfKey(studio.database, key);
  const person = await signedInPerson(studio, headers);
  if (person) return actorOfPerson(person);
  throw new StudioError("unauthenticated", 'Sign in, or send an API key as "Authorization: Bearer KEY".');
}

/** Sets the actor from an API key or a session, and refuses a request that has neither. */
export async function identify(context: Context<AppEnv>, next: Next): Promise<void> {
  context.set("actor", await actorFrom(context.var.studio, context.req.raw.headers));
  await next();
}

export function setCookies(context: Context, cookies: Cookies): void {
  for (const cookie of cookies) context.header("set-cookie", cookie, { append: true });
}
