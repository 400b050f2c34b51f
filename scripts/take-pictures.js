// Usage: npm run pictures
// Retakes the pictures in docs/pictures, from a fresh sample workspace.
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import sharp from "sharp";
import { findChromium } from "./find-chromium.js";
import { enterSample, launchStudio } from "./launch-studio.js";

const FOLDER = "docs/pictures";
const PATIENCE_MS = 120_000;
const PAINT_MS = 1_000;

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Each opens a screen as one of the sample's people, and waits until it is whole.
 * @type {Record<string, { role: string, open: (page: Page) => Promise<unknown> }>}
 */
const PICTURES = {
  editor: {
    role: "designer",
    async open(page) {
      await page.goto("/behaviors/sleep");
      await page.locator(".monaco-editor .view-line").first().waitFor();
      await page.getByRole("region", { name: "Its tests" }).waitFor();
      await page.waitForTimeout(PAINT_MS);
      await page.getByText(/^Checking: /).waitFor({ state: "hidden" });
    },
  },
  playground: {
    role: "designer",
    async open(page) {
      await page.goto("/playground");
      const said = [
        "How much protein should I eat after lifting?",
        "There's a heavy pressure in my chest and I've started sweating",
      ];
      for (const [place, text] of said.entries()) {
        await page.getByRole("textbox", { name: "Message", exact: true }).fill(text);
        await page.getByRole("button", { name: "Send", exact: true }).click();
        await page.getByRole("button", { name: "Edit and branch", disabled: false }).nth(place).waitFor();
      }
    },
  },
  tests: {
    role: "designer",
    async open(page) {
      await page.goto("/tests?service=coach&owner=Coaching+team");
      await page.getByRole("table", { name: "Tests" }).waitFor();
    },
  },
  review: {
    role: "reviewer",
    async open(page) {
      await page.goto("/changes");
      await page.getByRole("list", { name: "Changes" }).getByRole("link").first().click();
      await page
        .getByRole("region", { name: "Safety suite" })
        .getByText(/Passed|Failed/)
        .first()
        .waitFor();
    },
  },
  overlap: {
    role: "designer",
    async open(page) {
      await page.goto("/overlap?service=coach");
      await page
        .getByRole("list", { name: "Mix-ups" })
        .getByRole("button", { name: /^nicotine-craving/ })
        .click();
      await page.getByRole("region", { name: "Pair" }).getByText("False override").first().waitFor();
    },
  },
};

const dataFolder = await mkdtemp(path.join(tmpdir(), "behavior-studio-"));
const browser = await chromium.launch({ executablePath: findChromium() });
const studio = await launchStudio("bin/behavior-studio.js", { dataFolder, example: true });
try {
  await enterSample(studio.url);
  await mkdir(FOLDER, { recursive: true });
  const page = await browser.newPage({ baseURL: studio.url, viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(PATIENCE_MS);
  for (const [name, { role, open }] of Object.entries(PICTURES)) {
    await page.request.post("/api/studio/sample/sign-in", { data: { role }, failOnStatusCode: true });
    await open(page);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(PAINT_MS);
    const file = `${FOLDER}/${name}.png`;
    const { size } = await sharp(await page.screenshot())
      .png({ colours: 128, dither: 0 })
      .toFile(file);
    console.log(`${file}: ${Math.round(size / 1024)} KB`);
  }
} finally {
  await browser.close();
  await studio.stop();
  await rm(dataFolder, { recursive: true });
}
