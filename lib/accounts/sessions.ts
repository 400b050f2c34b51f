import { setTimeout as sleep } from "node:timers/promises";
import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { findPerson } from "@/db/account-store";
import { sessionSecret } from "@/db/installation-store";
import { emailSchema, type Person, typedPasswordSchema } from "@/lib/domain/account";
import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { StoresAnd } from "@/lib/workspace/stores";
import { limitAttempts } from "./attempts";
import { createAuth } from "./create-auth";
import { isKnownBrowser, markBrowser } from "./known-browser";
import { discoverProvider, OIDC_PROVIDER, PROVIDER_WAIT_MS } from "./oidc";

type Auth = ReturnType<typeof createAuth>;

/** `Set-Cookie` values for the response. */
export type Cookies = string[];

export const signInSchema = z.object({ email: emailSchema, password: typedPasswordSchema });

/** An instance answers nothing until its provider has, so single sign-on has one of its own. */
const oidcOf = perObject((): { auth?: Auth } => ({}));

const authOf = perObject(async ({ database, environment }: StoresAnd<"environment">) =>
  createAuth(database, environment, await sessionSecret(database)),
);

/** The next attempt asks the provider for its settings again. */
function providerFailure({ database, environment }: StoresAnd<"environment">, cause?: unknown): StudioError {
  oidcOf(database).auth = undefined;
  const message = `The sign-in provider at ${environment.STUDIO_OIDC_ISSUER} did not answer as an OIDC provider.`;
  return new StudioError("unavailable", message, { cause });
}

async function oidcAuthOf(studio: StoresAnd<"environment">): Promise<Auth> {
  const { database, environment } = studio;
  if (!environment.STUDIO_OIDC_ISSUER)
    throw new StudioError("not_found", "Single sign-on is not set up here.");
  const known = oidcOf(database).auth;
  if (known) return known;
  const provider = await discoverProvider(database, environment).catch((error: unknown) => {
    throw providerFailure(studio, error);
  });
  const auth = createAuth(database, environment, await sessionSecret(database), [provider]);
  // better-auth asks for the settings too, with no time limit.
  if (!(await Promise.race([auth.$context, sleep(PROVIDER_WAIT_MS, undefined, { ref: false })])))
    throw providerFailure(studio);
  oidcOf(database).auth = auth;
  return auth;
}

function explainRefusal(error: unknown): never {
  if (!isAPIError(error) || error.statusCode >= 500) throw error;
  if (error.body?.code === "account_disabled") throw new StudioError("forbidden", error.message);
  throw new StudioError("unauthenticated", "The email address or the password is not right.");
}

/** Read afresh for each request, so that a new role applies at once. */
export async function signedInPerson(
  studio: StoresAnd<"environment">,
  headers: Headers,
): Promise<Person | undefined> {
  if (!headers.has("cookie")) return undefined;
  const session = await (await authOf(studio)).api.getSession({ headers });
  const person = session ? await findPerson(studio.database, session.user.email) : undefined;
  return person?.is_disabled ? undefined : person;
}

export async function signInWithPassword(
  studio: StoresAnd<"environment">,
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
export async function openSession(studio: StoresAnd<"environment">, { id, email }: Person): Promise<Cookies> {
  const { api } = await authOf(studio);
  const { headers } = await api
    .openSession({ body: { userId: id }, returnHeaders: true })
    .catch(explainRefusal);
  return [...headers.getSetCookie(), await markBrowser(studio, email)];
}

export async function signOut(studio: StoresAnd<"environment">, headers: Headers): Promise<Cookies> {
  const { api } = await authOf(studio);
  return (await api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
}

/** Gives the provider's page. The browser comes back to `next`, or to the sign-in page with an `error`. */
export async function beginOidc(
  studio: StoresAnd<"environment">,
  next: string,
): Promise<{ url: string; cookies: Cookies }> {
  const { api } = await oidcAuthOf(studio);
  const body = { provider: OIDC_PROVIDER, callbackURL: next, errorCallbackURL: "/sign-in" };
  const begun = await api.signInSocial({ body, returnHeaders: true }).catch((error: unknown) => {
    if (!isAPIError(error)) throw error;
  });
  if (begun?.response.url) return { url: begun.response.url, cookies: begun.headers.getSetCookie() };
  throw providerFailure(studio);
}

export async function finishOidc(studio: StoresAnd<"environment">, request: Request): Promise<Response> {
  return (await oidcAuthOf(studio)).handler(request);
}
