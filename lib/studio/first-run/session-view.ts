import { type WorkspaceKind, workspaceKind } from "@/db/installation-store";
import { signedInPerson } from "@/lib/accounts/sessions";
import type { Person } from "@/lib/domain/account";
import type { Studio } from "../studio";
import { canBeSample, hasSampleTurn } from "./sample";
import { SAMPLE_TURN } from "./sample-content";
import { needsSetupLink } from "./setup-link";

/** All that the screens know before anyone has signed in. */
export interface SessionView {
  person: Person | null;
  workspace: WorkspaceKind;
  offers_example: boolean;
  /** Whether this browser has yet to open the link that `start` printed. */
  needs_setup_link: boolean;
  has_oidc: boolean;
  /** Where to go after signing in. */
  landing: string;
}

export async function sessionView(studio: Studio, headers: Headers): Promise<SessionView> {
  const { database, environment, firstRun } = studio;
  const workspace = await workspaceKind(database);
  const hasTurn =
    workspace === "sample" && (firstRun.preparing !== undefined || (await hasSampleTurn(studio)));
  return {
    person: (await signedInPerson(studio, headers)) ?? null,
    workspace,
    offers_example: await canBeSample(studio),
    needs_setup_link: await needsSetupLink(studio, headers),
    has_oidc: environment.STUDIO_OIDC_ISSUER !== undefined,
    landing: hasTurn ? `/playground/${SAMPLE_TURN.conversation}` : "/behaviors",
  };
}
