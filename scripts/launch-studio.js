import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/**
 * @typedef {object} LaunchedStudio
 * @property {string} url
 * @property {import("node:child_process").ChildProcess} child
 * @property {(signal?: NodeJS.Signals) => Promise<void>} stop Resolves once the process has ended.
 */

/**
 * Runs a built studio's `start` on a free port, free of the caller's own settings, for a test or a benchmark.
 * @param {string} bin The command's script.
 * @param {{ dataFolder: string, example?: boolean }} options
 * @returns {Promise<LaunchedStudio>}
 */
export function launchStudio(bin, { dataFolder, example = false }) {
  return launch(process.execPath, [bin, "start", ...(example ? ["--example"] : [])], { dataFolder });
}

/**
 * The same for any command that starts a studio.
 * @param {string} program
 * @param {string[]} args
 * @param {{ dataFolder: string, cwd?: string, detached?: boolean }} options `detached` stops its children with it.
 * @returns {Promise<LaunchedStudio>}
 */
export async function launch(program, args, { dataFolder, ...options }) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI|STUDIO)_/.test(name));
  const child = spawn(program, args, {
    ...options,
    env: { ...Object.fromEntries(inherited), NODE_ENV: "production", PORT: "0", STUDIO_DATA_DIR: dataFolder },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (!url) continue;
    child.stdout.resume();
    return {
      url,
      child,
      async stop(signal) {
        if (options.detached && child.pid) process.kill(-child.pid, signal);
        else child.kill(signal);
        await exited;
      },
    };
  }
  const [code, signal] = await exited;
  throw new Error(`The studio stopped with ${signal ?? `code ${code}`} before it printed its address.`);
}

/**
 * Signs in to a sample workspace, and waits until it is whole.
 * @param {string} url
 * @returns {Promise<string>} The admin's session, as a Cookie header.
 */
export async function enterSample(url) {
  const signedIn = await fetch(`${url}/api/studio/sample/sign-in`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ role: "admin" }),
  });
  const cookie = signedIn.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  const workspace = await fetch(`${url}/api/studio/workspace`, { headers: { cookie } });
  if (!workspace.ok) throw new Error(`The sample answered ${workspace.status}: ${await workspace.text()}`);
  return cookie;
}
