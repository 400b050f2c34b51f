import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-chromium.js";

/** Almost any step can wait behind the embedder's work for another, on two cores. Speed is for the benches to judge. */
const PATIENCE_MS = 90_000;

export default defineConfig({
  testDir: "e2e",
  workers: 2,
  timeout: 400_000,
  expect: { timeout: PATIENCE_MS },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    // Otherwise a control that never appears holds a slow test for all of its time.
    actionTimeout: PATIENCE_MS,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-gpu",
      ],
    },
  },
});
