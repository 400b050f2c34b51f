import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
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
 * A step that is done while `output` exists, and was last built from the same sources.
 * @param {{ title: string, output: string, sources: string[], build: () => Promise<void> }} recipe
 * @returns {import("../../bin/step.js").Step}
 */
export function buildStep({ title, output, sources, build }) {
  const stamp = `${output}.sources`;
  return {
    title,
    isDone: () =>
      existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(sources),
    async run() {
      const current = fingerprint(sources);
      rmSync(stamp, { force: true });
      await build();
      writeAtomically(stamp, current);
    },
  };
}
