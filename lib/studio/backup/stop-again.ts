import { COMMAND_LINE } from "@/db/audit-store";
import { closeChange, listChanges } from "@/db/change-store";
import type { Database } from "@/db/database";
import { getRelease, listTakenBack } from "@/db/release-store";
import { keepAlarm, listRollouts, moveRollout, openRollout } from "@/db/rollout-store";
import { keyOf } from "@/lib/domain/change";
import { restoreOlder } from "@/lib/shipping/rollouts/guard";

// Each writes to the backup's copy alone, and gives the restore's notes on what it did.

/** Ends or pauses the backup's open rollout, if that has happened to it since. */
export async function stopRolloutAgain(current: Database, backup: Database): Promise<string[]> {
  const then = await openRollout(backup);
  const now = (await listRollouts(current)).find(({ number }) => number === then?.number);
  if (!then || !now) return [];
  const { number, state, alarm, steps } = now;
  // The newer side as it began, since a withdrawal remakes the sides.
  if ((await getRelease(current, number)).hash !== (await getRelease(backup, number)).hash) return [];

  if (state === "ended") {
    if (alarm) await keepAlarm(backup, number, alarm);
    const stores = { database: backup, release: (release: number) => getRelease(backup, release) };
    const end = steps.at(-1);
    const reason = `Ended by ${end?.by} before a restore. ${end?.reason}`.trim();
    await restoreOlder(stores, then, { by: COMMAND_LINE, reason });
    return [`Rollout ${number} stays ended.`];
  }
  if (state !== "paused" || !alarm) return [];
  // A backup can be newer than what it replaces.
  if (then.steps.some(({ action, at }) => ["paused", "resumed"].includes(action) && at >= alarm.at))
    return [];
  await moveRollout(
    backup,
    then,
    { action: "paused", by: COMMAND_LINE, reason: alarm.message },
    { state, alarm },
  );
  return [`Rollout ${number} stays paused.`];
}

/** An approval does not outlast the taking back of what it shipped. Approvals end with their change, so that is withdrawn. */
export async function voidSpentApprovals(current: Database, backup: Database): Promise<string[]> {
  const takenBack = await listTakenBack(current);
  const notes: string[] = [];
  for (const { number, entries, verdicts } of await listChanges(backup, "open")) {
    const waiting = new Set(entries.filter(({ released_in }) => released_in === null).map(keyOf));
    const isSpent = verdicts
      .filter((verdict) => verdict.decision === "approved" && waiting.has(keyOf(verdict)))
      .some((approval) =>
        takenBack.some(
          (one) => keyOf(one) === keyOf(approval) && one.hash === approval.hash && one.at >= approval.at,
        ),
      );
    if (!isSpent) continue;
    const reason = "What was approved in it has since been published and taken back.";
    await closeChange(backup, number, reason, COMMAND_LINE);
    notes.push(`Change ${number} is withdrawn, and its drafts stay. ${reason}`);
  }
  return notes;
}
