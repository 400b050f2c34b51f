import path from "node:path";
import envPaths from "env-paths";

const userFolders = envPaths("behavior-studio", { suffix: "" });

/** A file that ships with the package. Bundles do not know where they live, so the `bin` script tells them. */
export function packagePath(...segments: string[]): string {
  const root = process.env.BEHAVIOR_STUDIO_ROOT ?? process.cwd();
  return path.join(/* turbopackIgnore: true */ root, ...segments);
}

export function dataFolder(): string {
  return path.resolve(/* turbopackIgnore: true */ process.env.STUDIO_DATA_DIR || userFolders.data);
}

export function databaseFile(): string {
  return path.join(dataFolder(), "studio.db");
}

/** Holds what can be made again: downloaded models and vectors. */
export function cacheFolder(): string {
  return userFolders.cache;
}
