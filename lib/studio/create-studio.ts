import { existsSync, mkdirSync, renameSync } from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import { restoreCount } from "@/db/backup-store";
import { type Database, openDatabase } from "@/db/database";
import { getRelease, liveNumber } from "@/db/release-store";
import { readSettings } from "@/db/settings-store";
import { workspaceRevision } from "@/db/version-store";
import { readWorkspace, type StoredWorkspace, seedWorkspace } from "@/db/workspace-store";
import { retryEmptyingWriteLog } from "@/db/write-log";
import { newSecret } from "@/lib/accounts/secrets";
import { type Environment, effectiveSettings, readEnvironment } from "@/lib/config/environment";
import { databaseFile, dataFolder, packagePath } from "@/lib/config/paths";
import { messageOf } from "@/lib/domain/errors";
import type { Release } from "@/lib/domain/release";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { Models, type StartEmbedder } from "@/lib/models/models";
import { takeOverEscalations } from "@/lib/monitoring/escalations/take-over";
import { ERRORS_ONLY, type Log } from "@/lib/runtime/telemetry/log";
import { publishSample } from "@/lib/shipping/releases/publish";
import { checkGuard } from "@/lib/shipping/rollouts/guard";
import { Outbox } from "@/lib/workspace/outbox";
import { Recorder } from "@/lib/workspace/recorder";
import { allSigners } from "./hosting/signing-key";
import { followEmbedder } from "./settings/follow-embedder";
import type { Studio } from "./studio";

/** Renames a closed sample's database, so that a workspace can take its place and nothing is lost. */
function setSampleAside(file: string): void {
  const kept = path.join(
    path.dirname(file),
    `sample-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.db`,
  );
  for (const suffix of ["", "-wal", "-shm"]) {
    if (existsSync(file + suffix)) renameSync(file + suffix, kept + suffix);
  }
}

/** Both sides of a rollout, the two that a withdrawal puts in their place, and eight for the playground. */
const RELEASES_KEPT = 12;

function open(file: string): Database {
  return openDatabase(file, packagePath("db", "migrations"));
}

export async function createStudio(
  file: string,
  environment: Environment,
  startEmbedder?: StartEmbedder,
  log: Log = ERRORS_ONLY,
): Promise<Studio> {
  const database = open(file);
  const models = new Models(effectiveSettings(environment, await readSettings(database)), startEmbedder);
  return studioOver(database, environment, models, log);
}

const CHORES_EVERY_MS = 5_000;

/** Until the database is closed. */
function keepDoing({ database, log }: Studio, event: string, chore: () => Promise<void>): void {
  const timer = setTimeout(async () => {
    if (!database.$client.open) return;
    await chore().catch((error: unknown) => log.error({ event }, messageOf(error)));
    timer.refresh();
  }, CHORES_EVERY_MS).unref();
}

function studioOver(database: Database, environment: Environment, models: Models, log: Log): Studio {
  const firstRun: Studio["firstRun"] = { setupToken: newSecret() };
  async function replace(): Promise<Studio> {
    const { name: file, memory } = database.$client;
    database.$client.close();
    if (!memory) setSampleAside(file);
    await models.apply(effectiveSettings(environment));
    return studioOver(open(file), environment, models, log);
  }
  /** Much is cached by studio or by database, so a restored file gets a new one of each. */
  async function reopen(): Promise<Studio> {
    database.$client.close();
    const restored = open(database.$client.name);
    await models.apply(effectiveSettings(environment, await readSettings(restored)));
    return studioOver(restored, environment, models, log);
  }
  const restoresAtStart = restoreCount(database);
  let cached: { revision: number; embedder: string; workspace: Promise<StoredWorkspace> } | undefined;
  const releases = new LRUCache<number, Release>({
    max: RELEASES_KEPT,
    fetchMethod: (number) => getRelease(database, number),
    ignoreFetchAbort: true,
  });
  const studio: Studio = {
    database,
    environment,
    models,
    log,
    outbox: new Outbox(database, log),
    recorder: new Recorder(database, environment.STUDIO_RETENTION_DAYS, log),
    async workspace(): Promise<StoredWorkspace> {
      const revision = await workspaceRevision(database);
      // Those caches know an embedder only by its name.
      const embedder = models.settings.embedding_fingerprint;
      if (cached?.revision !== revision || cached.embedder !== embedder) {
        cached = { revision, embedder, workspace: readWorkspace(database) };
      }
      return cached.workspace;
    },
    async live(): Promise<Release | undefined> {
      const number = await liveNumber(database);
      return number === 0 ? undefined : studio.release(number);
    },
    release: (number) => releases.forceFetch(number),
    firstRun,
    startOver(): Promise<Studio> {
      firstRun.successor ??= replace();
      return firstRun.successor;
    },
    async current(): Promise<Studio> {
      const wasRestored = !firstRun.successor && (await restoreCount(database)) !== (await restoresAtStart);
      if (wasRestored) firstRun.successor ??= reopen();
      return firstRun.successor ? (await firstRun.successor).current() : studio;
    },
    async close(): Promise<void> {
      if (firstRun.successor) return (await firstRun.successor).close();
      await studio.recorder.stop();
      await models.similarity.close();
      database.$client.close();
      studio.outbox.stop();
    },
  };
  followEmbedder(studio);
  keepDoing(studio, "guard_failed", () => checkGuard(studio));
  keepDoing(studio, "take_over_failed", () => takeOverEscalations(studio, () => allSigners(database)));
  keepDoing(studio, "erasing_failed", () => retryEmptyingWriteLog(database));
  return studio;
}

/** Does nothing to a workspace in which anything was ever saved. */
export async function loadExample(studio: Studio): Promise<void> {
  if ((await workspaceRevision(studio.database)) > 0) return;
  const example = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
  await seedWorkspace(studio.database, example, "example");
  await publishSample(studio, "example");
}

declare global {
  var behaviorStudio: Promise<Studio> | undefined;
}

async function openDataFolder(log?: Log): Promise<Studio> {
  // The folder holds conversations and provider keys.
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  return createStudio(databaseFile(), readEnvironment(), undefined, log);
}

/** The process's one studio. It lives on `globalThis`, since Next loads this module apart from the CLI. */
export async function openStudio(log?: Log): Promise<Studio> {
  globalThis.behaviorStudio ??= openDataFolder(log);
  return (await globalThis.behaviorStudio).current();
}
