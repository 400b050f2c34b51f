import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { COMMAND_LINE } from "@/db/audit-store";
import { copyStudioFile, isDamaged, isInUse, replaceFile, restoreCount } from "@/db/backup-store";
import { carryOverReview } from "@/db/carry-over-review";
import { carryOver, endSessionsAndInvitations, isSameWorkspace } from "@/db/carry-over-store";
import { carryEscalations, carryPastTurns } from "@/db/carry-over-traffic";
import { type Database, openDatabase } from "@/db/database";
import { listKeys } from "@/db/key-store";
import { getRelease, listRolledBack, liveRelease } from "@/db/release-store";
import { openRollout } from "@/db/rollout-store";
import { listWebhooks } from "@/db/webhook-store";
import { packagePath } from "@/lib/config/paths";
import { StudioError } from "@/lib/domain/errors";
import { missingDestinations } from "@/lib/shipping/releases/blockers";
import { coverageLost } from "@/lib/shipping/releases/coverage";
import { withdrawAgain } from "@/lib/shipping/releases/withdraw";
import { differences, NOTHING_LIVE } from "@/lib/workspace/drafts";
import { readProduction } from "@/lib/workspace/review-state";
import { stopRolloutAgain, voidSpentApprovals } from "./stop-again";

export interface Restored {
  /** The file that keeps what was replaced, if there was anything. */
  kept: string | undefined;
  /** What differs from the backup as it was made, or could not be known. */
  notes: string[];
}

/** What going back would undo in production, in words. */
async function hazardsOf(current: Database, backup: Database): Promise<string[]> {
  const [now = NOTHING_LIVE, then = NOTHING_LIVE] = [await liveRelease(current), await liveRelease(backup)];
  const rollout = await openRollout(backup);
  const sides = rollout ? [then, await getRelease(backup, rollout.older)] : [then];
  const lost = sides.flatMap((side) => coverageLost(now, side)).filter(({ safeguard }) => safeguard);
  const rolledBack = new Set((await listRolledBack(current)).map(({ hash }) => hash));
  const returning = sides
    .flatMap((side) => differences(now, side))
    .filter(({ after }) => rolledBack.has(after.hash));
  const hazards = [
    ...lost.map(
      ({ behavior, service }) => `The safeguard ${behavior.name} would stop running on ${service.name}.`,
    ),
    ...returning.map(
      ({ name, after }) => `Version ${after.version} of ${name}, which was rolled back, would be live again.`,
    ),
    ...missingDestinations(then.services, await listWebhooks(backup)).map(({ message }) => message),
  ];
  return [...new Set(hazards)];
}

/** Brings the backup's copy up to date with all that a restore must not undo, and says what it did. */
async function keepRevocations(current: Database, backup: Database, isSame: boolean): Promise<string[]> {
  if (!isSame) {
    await endSessionsAndInvitations(backup);
    // Keys stay, since live traffic depends on them and nobody can sign in again on its behalf.
    const names = (await listKeys(backup)).map(({ name }) => name).join(", ");
    return [
      "The data folder held nothing of this workspace, so people, verdicts and releases are as in the backup. Repeat whatever was disabled, rejected, withdrawn, rolled back, ended or deleted since. Everyone is signed out, and invitations need new links.",
      ...(names
        ? [`These API keys work. Revoke again any that you revoked after the backup: ${names}.`]
        : []),
    ];
  }
  await carryOver(current, backup);
  await carryOverReview(current, backup);
  const production = await readProduction(backup, await liveRelease(backup));
  const withdrawn = await withdrawAgain(
    production,
    (await liveRelease(current)) ?? NOTHING_LIVE,
    COMMAND_LINE,
  );
  return [
    "People, passwords, sessions, invitations and API keys stay as they were before the restore.",
    ...withdrawn.map(({ name, version }) => `Version ${version} of ${name} stays withdrawn.`),
    // After the withdrawals, since an older side cannot return to everyone while it holds a barred version.
    ...(await stopRolloutAgain(current, backup)),
    ...(await voidSpentApprovals(current, backup)),
  ];
}

/** Nothing can be carried over from it, so the restore goes on as in an empty folder. */
async function setDamagedAside(file: string, acceptsHazards: boolean): Promise<string> {
  if (isInUse(file)) {
    throw new StudioError(
      "conflict",
      `${file} is damaged and in use. Nothing was restored. Stop the studio first.`,
    );
  }
  if (!acceptsHazards) {
    throw new StudioError(
      "conflict",
      `${file} is damaged, so what was revoked, withdrawn or deleted since the backup would return. Nothing was restored. Add --yes to accept this.`,
    );
  }
  const aside = `${file}.damaged-${Date.now()}`;
  for (const part of ["", "-wal", "-shm"])
    if (existsSync(file + part)) await rename(file + part, aside + part);
  return `The damaged database is now ${aside}. Retention and deletions cannot reach it, so delete it once you need it no more.`;
}

/** Replaces the database with a backup, even under a running studio. One that takes away protection needs `acceptsHazards`. */
export async function restore(backupFile: string, file: string, acceptsHazards: boolean): Promise<Restored> {
  const open = (name: string): Database => openDatabase(name, packagePath("db", "migrations"));
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(`${file}.restoring-`);
  const opened: Database[] = [];
  try {
    // Upgraded as a copy, so that the backup itself stays as it was made.
    const copy = path.join(scratch, path.basename(backupFile));
    await copyStudioFile(backupFile, copy);
    const backup = open(copy);
    opened.push(backup);
    const damage = existsSync(file) && isDamaged(file) ? [await setDamagedAside(file, acceptsHazards)] : [];
    const kept = existsSync(file) ? `${file}.before-restore-${Date.now()}` : undefined;
    const current = open(file);
    opened.push(current);

    const isSame = await isSameWorkspace(current, backup);
    const notes = await keepRevocations(current, backup, isSame);
    const hazards = acceptsHazards ? [] : await hazardsOf(current, backup);
    if (hazards.length > 0) {
      throw new StudioError(
        "conflict",
        [...hazards, "Nothing was restored. Add --yes to accept this."].join("\n"),
      );
    }
    if (kept) await copyStudioFile(file, kept);
    // Last, since a running studio goes on taking turns meanwhile.
    if (isSame) await carryPastTurns(current, backup);
    await replaceFile(file, backup, await restoreCount(current), path.basename(backupFile), async () => {
      if (isSame) await carryEscalations(current, backup);
    });
    return { kept, notes: [...damage, ...notes] };
  } finally {
    for (const database of opened) database.$client.close();
    await rm(scratch, { recursive: true });
  }
}
