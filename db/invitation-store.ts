import { and, asc, eq, gt } from "drizzle-orm";
import type { Invitation, Person } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { addPersonWithin, type NewPerson, personWithin, withdrawInvitationsWithin } from "./account-store";
import { appendAudit } from "./audit-store";
import { type Database, write } from "./database";
import { invitations } from "./schema/accounts";

const { id, email, role, invited_by, expires_at } = invitations;
const columns = { id, email, role, invited_by, expires_at };

/** Those that have expired too. */
export async function listInvitations(database: Database): Promise<Invitation[]> {
  return database.select(columns).from(invitations).orderBy(asc(email)).all();
}

export async function findOpenInvitation(
  database: Database,
  by: { email: string } | { token_hash: string },
): Promise<Invitation | undefined> {
  const matches = "email" in by ? eq(email, by.email) : eq(invitations.token_hash, by.token_hash);
  return database
    .select(columns)
    .from(invitations)
    .where(and(matches, gt(expires_at, new Date().toISOString())))
    .get();
}

/** Replaces an earlier invitation to the same address. */
export async function addInvitation(
  database: Database,
  invitation: Invitation,
  token_hash: string,
): Promise<void> {
  await write(database, (transaction) => {
    if (personWithin(transaction, invitation.email)) {
      throw new StudioError("conflict", `${invitation.email} already has an account.`);
    }
    withdrawInvitationsWithin(transaction, eq(email, invitation.email), invitation.invited_by);
    transaction
      .insert(invitations)
      .values({ ...invitation, token_hash })
      .run();
    appendAudit(transaction, {
      actor: invitation.invited_by,
      action: "created",
      subject_kind: "invitation",
      subject_id: invitation.email,
      before: null,
      after: { role: invitation.role, expires_at: invitation.expires_at },
    });
  });
}

export async function withdrawInvitation(
  database: Database,
  invitationId: string,
  actor: string,
): Promise<void> {
  await write(database, (transaction) => {
    if (withdrawInvitationsWithin(transaction, eq(id, invitationId), actor) > 0) return;
    throw new StudioError("not_found", "This invitation has already been used or withdrawn.");
  });
}

/** Turns the invitation into an account, once. */
export async function redeemInvitation(
  database: Database,
  invitationId: string,
  details: Pick<NewPerson, "name" | "passwordHash">,
): Promise<Person> {
  return write(database, (transaction) => {
    const used = transaction.delete(invitations).where(eq(id, invitationId)).returning().get();
    if (!used) throw new StudioError("not_found", "This invitation has already been used or withdrawn.");
    return addPersonWithin(transaction, { ...details, email: used.email, role: used.role }, used.email);
  });
}
