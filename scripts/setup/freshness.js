import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * @param {string} source A file or a folder.
 * @returns {string[]}
 */
function filesOf(source) {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [source];
  return readdirSync(source).flatMap((name) => filesOf(path.join(source, name)));
}

/**
 * @param {string[]} sources
 * @returns {string}
 */
function fingerprint(sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesOf).sort()) {
    if (!/\.test\.tsx?$/.test(file)) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/**
 * A reader sees the old file or the new one, even while several set-ups run at once.
 * @param {string} file
 * @param {string | Uint8Array} contents
 * @returns {void}
 */
export function writeAtomically(file, contents) {
  const temporary = `${file}.${process.pid}.tmp`;
  writeFileSync(temporary, contents);
  renameSync(temporary, file);
}

/**
 * Builds `output` unless it was last built from the same sources.
 * @param {string} output
 * @param {string[]} sources
 * @param {() => void | Promise<void>} build
 * @returns {Promise<void>}
 */
export async function buildIfStale(output, sources, build) {
  const stamp = `${output}.sources`;
  const current = fingerprint(sources);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  await build();
  writeAtomically(stamp, current);
}
