import { mkdirSync } from "node:fs";
import path from "node:path";
import { type Database, openDatabase } from "@/db/database";
import { getRelease, liveNumber } from "@/db/release-store";
import { readSettings } from "@/db/settings-store";
import { workspaceRevision } from "@/db/version-store";
import { readWorkspace, type StoredWorkspace, seedWorkspace } from "@/db/workspace-store";
import { type Environment, effectiveSettings, readEnvironment } from "@/lib/config/environment";
import { dataFolder, packagePath } from "@/lib/config/paths";
import type { Release } from "@/lib/domain/release";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { publishSample } from "@/lib/releases/publish";
import { Models, type StartEmbedder } from "./models";

/** All that a running studio holds on to. */
export interface Studio {
  database: Database;
  environment: Environment;
  models: Models;
  /** The latest versions. The same object until something is saved, so that the engine's caches hold. */
  workspace(): Promise<StoredWorkspace>;
  /** What production runs. The same object until the next publish. */
  live(): Promise<Release | undefined>;
  close(): Promise<void>;
}

export async function createStudio(
  databaseFile: string,
  environment: Environment,
  startEmbedder?: StartEmbedder,
): Promise<Studio> {
  const database = openDatabase(databaseFile, packagePath("db", "migrations"));
  const models = new Models(effectiveSettings(environment, await readSettings(database)), startEmbedder);
  let cached: { revision: number; workspace: Promise<StoredWorkspace> } | undefined;
  let live: Release | undefined;
  return {
    database,
    environment,
    models,
    async workspace(): Promise<StoredWorkspace> {
      const revision = await workspaceRevision(database);
      if (cached?.revision !== revision) cached = { revision, workspace: readWorkspace(database) };
      return cached.workspace;
    },
    async live(): Promise<Release | undefined> {
      const number = await liveNumber(database);
      if (number > (live?.number ?? 0)) {
        const read = await getRelease(database, number);
        if (number > (live?.number ?? 0)) live = read;
      }
      return live;
    },
    async close(): Promise<void> {
      await models.similarity.close();
      database.$client.close();
    },
  };
}

/** Does nothing to a workspace in which anything was ever saved. */
export async function loadExample(studio: Studio): Promise<void> {
  const example = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
  if ((await workspaceRevision(studio.database)) > 0) return;
  await seedWorkspace(studio.database, example, "example");
  await publishSample(studio, "example");
}

declare global {
  var behaviorStudio: Promise<Studio> | undefined;
}

async function openDataFolder(): Promise<Studio> {
  // The folder holds conversations and provider keys.
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  return createStudio(path.join(dataFolder(), "studio.db"), readEnvironment());
}

/** The process's one studio. It lives on `globalThis`, since Next loads this module apart from the CLI. */
export async function openStudio({ example = false } = {}): Promise<Studio> {
  globalThis.behaviorStudio ??= openDataFolder();
  const studio = await globalThis.behaviorStudio;
  if (example) await loadExample(studio);
  return studio;
}
