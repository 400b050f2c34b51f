import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/**
 * @typedef {object} LaunchedStudio
 * @property {string} url
 * @property {string} link The address as it was printed, with its secret.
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
    const link = line.match(/http:\/\/127\.0\.0\.1:\d+\S*/)?.[0];
    if (!link) continue;
    child.stdout.resume();
    return {
      url: new URL(link).origin,
      link,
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
 * @param {URL} url
 * @param {object} body
 * @param {string} cookie
 * @returns {Promise<string>} The first cookie of the answer, as a Cookie header.
 */
async function postForCookie(url, body, cookie = "") {
  const headers = { "content-type": "application/json", cookie };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url.pathname} answered ${response.status}: ${await response.text()}`);
  return response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
}

/**
 * @param {string} link As the studio printed it.
 * @returns {Promise<string>} What the first run and the sample's sign-in ask for, as a Cookie header.
 */
export function openLink(link) {
  return postForCookie(new URL("/api/studio/setup-link", link), { token: new URL(link).hash.slice(1) });
}

/**
 * Signs in to a sample workspace, and waits until it is whole.
 * @param {string} link As the studio printed it.
 * @returns {Promise<string>} The admin's session, as a Cookie header.
 */
export async function enterSample(link) {
  const signIn = new URL("/api/studio/sample/sign-in", link);
  const cookie = await postForCookie(signIn, { role: "admin" }, await openLink(link));
  const workspace = await fetch(new URL("/api/studio/workspace", link), { headers: { cookie } });
  if (!workspace.ok) throw new Error(`The sample answered ${workspace.status}: ${await workspace.text()}`);
  return cookie;
}

/**
 * The same as `openLink`, for a browser.
 * @param {import("@playwright/test").Page} page
 * @param {string} link
 * @returns {Promise<void>}
 */
export async function openLinkIn(page, link) {
  const [name = "", value = ""] = (await openLink(link)).split("=");
  await page.context().addCookies([{ name, value, url: new URL(link).origin }]);
}
