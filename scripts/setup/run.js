import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a program with all its output on standard error, and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 * @returns {boolean}
 */
export function run(program, args, variables = {}) {
  const { status } = spawnSync(program, args, {
    env: { ...process.env, ...variables },
    stdio: ["ignore", process.stderr, process.stderr],
    // On Windows npm is a batch file, which only a shell can start.
    shell: process.platform === "win32" && program === "npm",
  });
  return status === 0;
}
