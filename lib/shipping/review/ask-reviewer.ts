import { listPeople } from "@/db/account-store";
import { readChange, setReviewer } from "@/db/change-store";
import { listInvitations } from "@/db/invitation-store";
import { type Actor, actorOf } from "@/lib/accounts/permissions";
import type { PersonRole } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { readReviewState, waitingIn } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { assess } from "./assess";
import { expectOwner } from "./submit";

export interface Askable {
  email: string;
  /** Null for someone who is invited and has yet to join. */
  name: string | null;
}

function mayReview({ email, role }: { email: string; role: PersonRole }): boolean {
  return actorOf(email, role).permissions.includes("review");
}

/** Those who could give a verdict on some item of the change, today or once they accept their invitation. */
export async function askableReviewers(studio: StoresAnd<"models">, number: number): Promise<Askable[]> {
  const { database } = studio;
  const change = await readChange(database, number);
  const reviewState = await readReviewState(studio);
  const { items } = await assess(reviewState, waitingIn(reviewState, change), change.verdicts);
  const now = new Date().toISOString();
  const members = (await listPeople(database)).filter(({ email }) => reviewState.reviewers.has(email));
  const invited = (await listInvitations(database)).filter((one) => mayReview(one) && one.expires_at > now);
  return [
    ...members.map(({ email, name }) => ({ email, name })),
    ...invited.map(({ email }) => ({ email, name: null })),
  ].filter(({ email }) => items.some(({ contributors }) => !contributors.includes(email)));
}

/** Says whose turn it is, and no more: any other reviewer can still give a verdict. Null asks nobody. */
export async function askReviewer(
  studio: StoresAnd<"models">,
  number: number,
  reviewer: string | null,
  actor: Actor,
): Promise<void> {
  await expectOwner(studio, number, actor);
  if (
    reviewer !== null &&
    !(await askableReviewers(studio, number)).some(({ email }) => email === reviewer)
  ) {
    const message = `${reviewer} cannot review change ${number}. Ask a reviewer or an admin who has not edited it.`;
    throw new StudioError("invalid", message);
  }
  await setReviewer(studio.database, number, reviewer, actor.name);
}
