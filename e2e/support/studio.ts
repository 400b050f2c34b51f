import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as base, expect, type Page } from "@playwright/test";
import Sqlite from "better-sqlite3";
import { enterSample, launchStudio } from "../../scripts/launch-studio.js";

/** The admin of a studio that starts without the example. */
export const ADMIN = { name: "Admin", email: "admin@example.com", password: "a password for tests" };

/** In the sample. Reload, or go to a page, to act as this person. */
export async function signInAs(page: Page, role: "admin" | "designer" | "reviewer" | "viewer") {
  await expect(await page.request.post("/api/studio/sample/sign-in", { data: { role } })).toBeOK();
}

async function startStudio(example: boolean) {
  const dataFolder = await mkdtemp(path.join(tmpdir(), "behavior-studio-"));
  const studio = await launchStudio("bin/behavior-studio.js", { dataFolder, example });
  const stop = async () => {
    await studio.stop();
    await rm(dataFolder, { recursive: true });
  };
  return { url: studio.url, stop, dataFolder };
}

/** A start takes longer than most tests, so they share one server, and each begins by restoring its database. */
async function startSharedSample() {
  const studio = await startStudio(true);
  await enterSample(studio.url);

  const [file, pristineFile] = ["studio.db", "pristine.db"].map((name) => path.join(studio.dataFolder, name));
  const live = new Sqlite(file, { readonly: true });
  await live.backup(pristineFile);
  live.close();
  let restores = 0;
  async function reset() {
    const pristine = new Sqlite(pristineFile);
    pristine.pragma(`user_version = ${++restores}`);
    // Nothing is copied while the server is still writing for the last test.
    while ((await pristine.backup(file)).totalPages === 0) await sleep(20);
    pristine.close();
  }
  return { ...studio, reset };
}

type SharedSample = () => ReturnType<typeof startSharedSample>;

/**
 * Each test gets an untouched studio, with the example unless it asks for `example: false`.
 * Its page is signed in as the admin. With `signedIn: false` it is not, and without the example there is no account.
 * A test fails if its page throws or calls another origin.
 * E2E_URL runs the tests against a studio that is already running.
 */
export const test = base.extend<{ example: boolean; signedIn: boolean }, { sharedSample: SharedSample }>({
  sharedSample: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      let started: ReturnType<SharedSample> | undefined;
      await use(() => (started ??= startSharedSample()));
      await (await started)?.stop();
    },
    { scope: "worker" },
  ],
  signedIn: [true, { option: true }],
  example: [true, { option: true }],
  baseURL: async ({ example, signedIn, sharedSample }, use) => {
    if (process.env.E2E_URL) return use(process.env.E2E_URL);
    if (example && signedIn) {
      const shared = await sharedSample();
      await shared.reset();
      return use(shared.url);
    }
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
