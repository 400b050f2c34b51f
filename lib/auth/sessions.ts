import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { findPerson } from "@/db/account-store";
import type { Database } from "@/db/database";
import { sessionSecret } from "@/db/installation-store";
import { emailSchema, type Person, typedPasswordSchema } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import type { Studio } from "@/lib/studio/studio";
import { limitAttempts } from "./attempts";
import { createAuth, OIDC_PROVIDER } from "./create-auth";
import { isKnownBrowser, markBrowser } from "./known-browser";

type Auth = ReturnType<typeof createAuth>;

/** `Set-Cookie` values for the response. */
export type Cookies = string[];

export const signInSchema = z.object({ email: emailSchema, password: typedPasswordSchema });

const instances = new WeakMap<Database, Promise<Auth>>();

function authOf({ database, environment }: Studio): Promise<Auth> {
  const auth =
    instances.get(database) ??
    sessionSecret(database).then((secret) => createAuth(database, environment, secret));
  instances.set(database, auth);
  return auth;
}

function explainRefusal(error: unknown): never {
  if (!isAPIError(error) || error.statusCode >= 500) throw error;
  if (error.body?.code === "account_disabled") throw new StudioError("forbidden", error.message);
  throw new StudioError("unauthenticated", "The email address or the password is not right.");
}

/** Read afresh for each request, so that a new role applies at once. */
export async function signedInPerson(studio: Studio, headers: Headers): Promise<Person | undefined> {
  if (!headers.has("cookie")) return undefined;
  const session = await (await authOf(studio)).api.getSession({ headers });
  const person = session ? await findPerson(studio.database, session.user.email) : undefined;
  return person?.is_disabled ? undefined : person;
}

export async function signInWithPassword(
  studio: Studio,
  body: z.infer<typeof signInSchema>,
  sent: Headers,
): Promise<Cookies> {
  const { email } = body;
  const { api } = await authOf(studio);
  const caller = (await isKnownBrowser(studio, email, sent)) ? "known_browser" : "stranger";
  const { headers } = await limitAttempts(studio.database, { email, caller }, () =>
    api.signInEmail({ body, returnHeaders: true }).catch(explainRefusal),
  );
  return [...headers.getSetCookie(), await markBrowser(studio, email)];
}

/** Checks nothing: the caller has established who this is. */
export async function openSession(studio: Studio, { id, email }: Person): Promise<Cookies> {
  const { api } = await authOf(studio);
  const { headers } = await api
    .openSession({ body: { userId: id }, returnHeaders: true })
    .catch(explainRefusal);
  return [...headers.getSetCookie(), await markBrowser(studio, email)];
}

export async function signOut(studio: Studio, headers: Headers): Promise<Cookies> {
  const { api } = await authOf(studio);
  return (await api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
}

/** Gives the provider's page. The browser comes back to `next`, or to the sign-in page with an `error`. */
export async function beginOidc(studio: Studio, next: string): Promise<{ url: string; cookies: Cookies }> {
  const issuer = studio.environment.STUDIO_OIDC_ISSUER;
  if (!issuer) throw new StudioError("not_found", "Single sign-on is not set up here.");
  const { api } = await authOf(studio);
  const body = { provider: OIDC_PROVIDER, callbackURL: next, errorCallbackURL: "/sign-in" };
  const begun = await api.signInSocial({ body, returnHeaders: true }).catch((error: unknown) => {
    if (!isAPIError(error)) throw error;
  });
  if (begun?.response.url) return { url: begun.response.url, cookies: begun.headers.getSetCookie() };
  // The next attempt asks the provider for its settings again.
  instances.delete(studio.database);
  throw new StudioError(
    "unavailable",
    `The sign-in provider at ${issuer} did not answer as an OIDC provider.`,
  );
}

export async function finishOidc(studio: Studio, request: Request): Promise<Response> {
  return (await authOf(studio)).handler(request);
}
