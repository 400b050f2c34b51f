import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a program quietly. If it fails, the error holds all that it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 * @returns {Promise<void>}
 */
export async function run(program, args, variables = {}) {
  const child = spawn(program, args, {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "pipe"],
    // On Windows npm is a batch file, which only a shell can start.
    shell: process.platform === "win32" && program === "npm",
  });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      printed += text;
    });
  }
  const [status, signal] = await once(child, "close");
  if (status !== 0)
    throw new Error(`"${[program, ...args].join(" ")}" ended with ${signal ?? status}:\n${printed}`);
}
