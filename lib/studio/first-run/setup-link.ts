import { workspaceKind } from "@/db/installation-store";
import { isKnownBrowser, markBrowser } from "@/lib/accounts/known-browser";
import { secretHash } from "@/lib/accounts/secrets";
import type { Cookies } from "@/lib/accounts/sessions";
import { StudioError } from "@/lib/domain/errors";
import type { Studio } from "../studio";

// The first run and the sample make anyone an admin with no password. Nothing in a request shows that it was not
// forwarded from another machine, so they are for a browser that has opened the link printed at a start.

/** It is no email address, so no account has this mark. */
const MARK = "setup link";

const OPEN_THE_LINK = "Open the link that the studio printed when it last started.";

/** The address to print. It carries the secret until the studio has an admin of its own. */
export async function entryLink({ database, environment, firstRun }: Studio, url: string): Promise<string> {
  const kind = await workspaceKind(database);
  if (kind === "own") return url;
  const page = kind === "sample" ? "/sign-in" : "/welcome";
  const link = new URL(`${page}#${firstRun.setupToken}`, environment.STUDIO_URL ?? url);
  // A container listens on every address, which is none that a browser can open.
  if (["0.0.0.0", "[::]"].includes(link.hostname)) link.hostname = "127.0.0.1";
  return link.href;
}

/** The mark outlasts the link, so that the browser needs no new one after a restart. */
export async function openSetupLink(studio: Studio, token: string): Promise<Cookies> {
  if (secretHash(token) !== secretHash(studio.firstRun.setupToken))
    throw new StudioError("forbidden", OPEN_THE_LINK);
  return [await markBrowser(studio, MARK)];
}

export async function needsSetupLink(studio: Studio, headers: Headers): Promise<boolean> {
  return (await workspaceKind(studio.database)) !== "own" && !(await isKnownBrowser(studio, MARK, headers));
}

export async function expectSetupLink(studio: Studio, headers: Headers): Promise<void> {
  if (await needsSetupLink(studio, headers)) throw new StudioError("forbidden", OPEN_THE_LINK);
}
