import { existsSync } from "node:fs";
import { run } from "./run.js";

/** @returns {boolean} */
function installWithApt() {
  return (
    process.getuid?.() === 0 &&
    run("apt-get", ["update", "-qq"]) &&
    run("apt-get", ["install", "-y", "-qq", "chromium-headless-shell"], { DEBIAN_FRONTEND: "noninteractive" })
  );
}

/** @returns {Promise<void>} */
export async function ensureBrowser() {
  // These two need packages that are installed only once set-up is under way.
  const { findChromium } = await import("../find-chromium.js");
  if (findChromium()) return;
  const { chromium } = await import("@playwright/test");
  if (existsSync(chromium.executablePath())) return;

  console.error("Installing Chromium for the browser tests.");
  if (run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"])) return;
  if (installWithApt() && findChromium()) return;
  throw new Error("The browser tests need Chromium or Chrome. Install one, or set CHROMIUM_PATH to it.");
}
