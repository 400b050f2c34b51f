import which from "which";

/** The headless shell has no window of its own to draw, and so is much quicker. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/**
 * The Chromium installed on this machine. With none, Playwright uses the one it downloaded.
 * @returns {string | undefined}
 */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return PROGRAMS.map((program) => which.sync(program, { nothrow: true })).find((path) => path !== null);
}
