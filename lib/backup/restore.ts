import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { copyStudioFile, replaceFile, restoreCount } from "@/db/backup-store";
import { type Database, openDatabase } from "@/db/database";
import { liveRelease, withdrawnVersions } from "@/db/release-store";
import { packagePath } from "@/lib/config/paths";
import { StudioError } from "@/lib/domain/errors";
import { coverageLost } from "@/lib/releases/coverage";

const NOTHING_LIVE = { services: [], behaviors: [], pair_rules: [] };

/** What going back would undo in production, in words. */
async function hazardsOf(current: Database, backup: Database): Promise<string[]> {
  const [now, then] = [await liveRelease(current), await liveRelease(backup)];
  const lost = coverageLost(now ?? NOTHING_LIVE, then ?? NOTHING_LIVE).filter(({ safeguard }) => safeguard);
  const revived = (await withdrawnVersions(current)).filter(({ id, hash }) =>
    then?.behaviors.some((behavior) => behavior.id === id && behavior.hash === hash),
  );
  return [
    ...lost.map(
      ({ behavior, service }) => `The safeguard ${behavior.name} would stop running on ${service.name}.`,
    ),
    ...revived.map(
      ({ name, version }) => `Version ${version} of ${name}, which was withdrawn, would be live again.`,
    ),
  ];
}

/**
 * Replaces the database with a backup, even under a running studio. Resolves with the file that keeps what was
 * replaced, if there was anything. A backup that would take away protection needs `acceptsHazards`.
 */
export async function restore(
  backupFile: string,
  file: string,
  acceptsHazards: boolean,
): Promise<string | undefined> {
  const open = (name: string): Database => openDatabase(name, packagePath("db", "migrations"));
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(`${file}.restoring-`);
  const opened: Database[] = [];
  try {
    // Upgraded as a copy, so that the backup itself stays as it was made.
    const copy = path.join(scratch, path.basename(backupFile));
    await copyStudioFile(backupFile, copy);
    const kept = existsSync(file) ? `${file}.before-restore-${Date.now()}` : undefined;
    const backup = open(copy);
    opened.push(backup);
    const current = open(file);
    opened.push(current);

    const hazards = acceptsHazards ? [] : await hazardsOf(current, backup);
    if (hazards.length > 0) {
      throw new StudioError(
        "conflict",
        [...hazards, "Nothing was restored. Add --yes to accept this."].join("\n"),
      );
    }
    if (kept) await copyStudioFile(file, kept);
    await replaceFile(file, backup, await restoreCount(current), path.basename(backupFile));
    return kept;
  } finally {
    for (const database of opened) database.$client.close();
    await rm(scratch, { recursive: true });
  }
}
