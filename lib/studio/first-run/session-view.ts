import { type WorkspaceKind, workspaceKind } from "@/db/installation-store";
import { isLocalOnly } from "@/lib/config/loopback";
import type { Person } from "@/lib/domain/account";
import type { Studio } from "../studio";
import { canBeSample, hasSampleTurn } from "./sample";
import { SAMPLE_TURN } from "./sample-content";

/** All that the screens know before anyone has signed in. */
export interface SessionView {
  person: Person | null;
  workspace: WorkspaceKind;
  offers_example: boolean;
  /** Whether the first admin needs the link that `start` printed. */
  needs_setup_link: boolean;
  has_oidc: boolean;
  /** Where to go after signing in. */
  landing: string;
}

export async function sessionView(studio: Studio, person: Person | undefined): Promise<SessionView> {
  const { database, environment, firstRun } = studio;
  const workspace = await workspaceKind(database);
  const hasTurn =
    workspace === "sample" && (firstRun.preparing !== undefined || (await hasSampleTurn(studio)));
  return {
    person: person ?? null,
    workspace,
    offers_example: await canBeSample(studio),
    needs_setup_link: workspace === "new" && !isLocalOnly(environment),
    has_oidc: environment.STUDIO_OIDC_ISSUER !== undefined,
    landing: hasTurn ? `/playground/${SAMPLE_TURN.conversation}` : "/behaviors",
  };
}
