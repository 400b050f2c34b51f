import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";

/** The admin of a studio that starts without the example. */
export const ADMIN = { name: "Admin", email: "admin@example.com", password: "a password for tests" };

/** In the sample. Reload, or go to a page, to act as this person. */
export async function signInAs(page: Page, role: "admin" | "designer" | "reviewer" | "viewer") {
  await expect(await page.request.post("/api/studio/sample/sign-in", { data: { role } })).toBeOK();
}

async function startStudio(example: boolean) {
  const dataFolder = await mkdtemp(path.join(tmpdir(), "behavior-studio-"));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI|STUDIO)_/.test(name));
  const server = spawn(
    process.execPath,
    ["bin/behavior-studio.js", "start", ...(example ? ["--example"] : [])],
    {
      env: {
        ...Object.fromEntries(inherited),
        NODE_ENV: "production",
        PORT: "0",
        STUDIO_DATA_DIR: dataFolder,
      },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(server, "exit");
  for await (const line of createInterface({ input: server.stdout })) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (!url) continue;
    server.stdout.resume();
    const stop = async () => {
      server.kill();
      await exited;
      await rm(dataFolder, { recursive: true });
    };
    return { url, stop };
  }
  throw new Error("The studio stopped before it printed its address.");
}

/**
 * Each test gets a studio of its own, with the example unless it asks for `example: false`.
 * Its page is signed in as the admin. With `signedIn: false` it is not, and without the example there is no account.
 * A test fails if its page throws or calls another origin.
 * E2E_URL runs the tests against a studio that is already running.
 */
export const test = base.extend<{ example: boolean; signedIn: boolean }>({
  signedIn: [true, { option: true }],
  example: [true, { option: true }],
  baseURL: async ({ example }, use) => {
    if (process.env.E2E_URL) return use(process.env.E2E_URL);
    const studio = await startStudio(example);
    await use(studio.url);
    await studio.stop();
  },
  page: async ({ page, baseURL, example, signedIn }, use) => {
    if (signedIn && (example || process.env.E2E_URL)) await signInAs(page, "admin");
    else if (signedIn)
      await expect(await page.request.post("/api/studio/first-run/workspace", { data: ADMIN })).toBeOK();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`Uncaught: ${error.message}`));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(`${baseURL}/`)) faults.push(`Other origin: ${url}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
