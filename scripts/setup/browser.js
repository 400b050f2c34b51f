import { existsSync } from "node:fs";
import { run } from "./run.js";

/** @returns {Promise<boolean>} */
async function hasChromium() {
  // These two need packages that are installed only once set-up is under way.
  const { findChromium } = await import("../find-chromium.js");
  if (findChromium()) return true;
  const { chromium } = await import("@playwright/test");
  return existsSync(chromium.executablePath());
}

/** @returns {Promise<void>} */
async function install() {
  try {
    await run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"]);
  } catch (error) {
    if (process.getuid?.() !== 0) throw error;
    await run("apt-get", ["update", "-qq"]);
    await run("apt-get", ["install", "-y", "-qq", "chromium-headless-shell"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  }
}

/** @type {import("../../bin/step.js").Step} */
export const browser = {
  title: "Installing Chromium for the browser tests",
  isDone: hasChromium,
  run: () =>
    install().catch((error) => {
      throw new Error(`${error.message}\nInstall Chromium or Chrome, or set CHROMIUM_PATH to it.`);
    }),
};
