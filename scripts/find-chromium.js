import which from "which";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];

/**
 * The Chromium installed on this machine. With none, Playwright uses the one it downloaded.
 * @returns {string | undefined}
 */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return PROGRAMS.map((program) => which.sync(program, { nothrow: true })).find((path) => path !== null);
}
