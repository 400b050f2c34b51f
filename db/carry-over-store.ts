import { and, asc, eq, inArray } from "drizzle-orm";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { deleteRecorded } from "./forget-store";
import { workspaceKind } from "./installation-store";
import { apiKeys, credentials, invitations, people, sessions } from "./schema/accounts";
import { auditLog } from "./schema/audit";
import { withdrawals } from "./schema/releases";
import { settings } from "./schema/settings";
import { webhooks } from "./schema/webhooks";
import { SIGNING_ROWS, timesReplaced } from "./signing-key-store";
import { tombstonesOnlyIn } from "./tombstones";

// A restore brings back content. Who may get in, and what was withdrawn or deleted, is carried over from what it replaces.

/** The two began alike or share an account, or the backup is blank and replaces no mere sample. */
export async function isSameWorkspace(current: Database, backup: Database): Promise<boolean> {
  const [now, then] = [current, backup].map((database) => ({
    first: database.select().from(auditLog).orderBy(asc(auditLog.sequence)).limit(1).get()?.hash,
    people: database
      .select()
      .from(people)
      .all()
      .map(({ id }) => id),
  }));
  if (!then?.first) return (await workspaceKind(current)) === "own";
  return now?.first === then.first || then.people.some((id) => now?.people.includes(id));
}

/** For each person, the later of the two, since a backup can also be newer than what it replaces. */
function carryPeople(current: Database, restored: Transaction): void {
  for (const person of current.select().from(people).all()) {
    const known = restored.select().from(people).where(eq(people.email, person.email)).get();
    if (!known) restored.insert(people).values(person).run();
    else if (person.updatedAt >= known.updatedAt)
      restored
        .update(people)
        .set({ ...person, id: known.id })
        .where(eq(people.id, known.id))
        .run();
  }
  for (const credential of current.select().from(credentials).all()) {
    if (!hasPerson(restored, credential.userId)) continue;
    const same = and(
      eq(credentials.userId, credential.userId),
      eq(credentials.providerId, credential.providerId),
    );
    const known = restored.select().from(credentials).where(same).get();
    if (known && known.updatedAt > credential.updatedAt) continue;
    restored.delete(credentials).where(same).run();
    restored.insert(credentials).values(credential).run();
  }
}

function hasPerson(restored: Transaction, id: string): boolean {
  return restored.select().from(people).where(eq(people.id, id)).get() !== undefined;
}

/** Logs again each deletion that the backup's log lacks, so that the next restore knows it too. Gives the ids of all. */
function carryDeletions(current: Database, restored: Transaction, kind: "key" | "webhook"): string[] {
  const isOne = and(eq(auditLog.subject_kind, kind), eq(auditLog.action, "deleted"));
  const ids = restored
    .select()
    .from(auditLog)
    .where(isOne)
    .all()
    .map(({ subject_id }) => subject_id);
  for (const { actor, subject_id, before } of current.select().from(auditLog).where(isOne).all()) {
    if (ids.includes(subject_id)) continue;
    appendAudit(restored, {
      actor,
      action: "deleted",
      subject_kind: kind,
      subject_id,
      before: Object(before),
      after: null,
    });
    ids.push(subject_id);
  }
  return ids;
}

function carryKeys(current: Database, restored: Transaction): void {
  for (const key of current.select().from(apiKeys).all()) {
    if (!hasPerson(restored, key.owner_id)) continue;
    restored.insert(apiKeys).values(key).onConflictDoUpdate({ target: apiKeys.id, set: key }).run();
  }
  restored
    .delete(apiKeys)
    .where(inArray(apiKeys.id, carryDeletions(current, restored, "key")))
    .run();
}

/** No address that was dropped gets users' messages again, and no secret that was replaced signs them. */
function carryWebhooks(current: Database, restored: Transaction): void {
  for (const { id, url, secret } of current.select().from(webhooks).all()) {
    restored.update(webhooks).set({ url, secret }).where(eq(webhooks.id, id)).run();
  }
  restored
    .delete(webhooks)
    .where(inArray(webhooks.id, carryDeletions(current, restored, "webhook")))
    .run();
}

function carrySettings(current: Database, restored: Transaction): void {
  // A backup can be newer than what it replaces, and a key that was replaced may have leaked.
  const signing = timesReplaced(restored) > timesReplaced(current) ? [] : SIGNING_ROWS;
  const kept = inArray(settings.key, ["is_sample", "session_secret", ...signing]);
  for (const row of current.select().from(settings).where(kept).all()) {
    restored.insert(settings).values(row).onConflictDoUpdate({ target: settings.key, set: row }).run();
  }
}

/** Repeats each deletion that the backup lacks, which leaves the tombstone there too. */
async function carryTombstones(current: Database, backup: Database): Promise<void> {
  for (const one of tombstonesOnlyIn(current, backup)) await deleteRecorded(backup, one, one.actor);
}

/** Writes to the backup's copy alone. */
export async function carryOver(current: Database, backup: Database): Promise<void> {
  await carryTombstones(current, backup);
  await write(backup, (restored) => {
    carryPeople(current, restored);
    carryKeys(current, restored);
    carryWebhooks(current, restored);
    carrySettings(current, restored);
    restored.delete(sessions).run();
    for (const session of current.select().from(sessions).all()) {
      if (hasPerson(restored, session.userId)) restored.insert(sessions).values(session).run();
    }
    restored.delete(invitations).run();
    for (const row of current.select().from(invitations).all())
      restored.insert(invitations).values(row).run();
    for (const row of current.select().from(withdrawals).all()) {
      restored.insert(withdrawals).values(row).onConflictDoNothing().run();
    }
  });
}

/** With nothing to say which of them have ended since, all have. */
export async function endSessionsAndInvitations(backup: Database): Promise<void> {
  await write(backup, (restored) => {
    restored.delete(sessions).run();
    restored.delete(invitations).run();
  });
}
