import { existsSync, renameSync } from "node:fs";
import path from "node:path";

/** Renames a closed sample's database, so that a workspace can take its place and nothing is lost. */
export function setSampleAside(file: string): void {
  const kept = path.join(
    path.dirname(file),
    `sample-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.db`,
  );
  for (const suffix of ["", "-wal", "-shm"]) {
    if (existsSync(file + suffix)) renameSync(file + suffix, kept + suffix);
  }
}
