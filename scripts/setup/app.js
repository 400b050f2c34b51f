import { buildIfStale } from "./freshness.js";
import { run } from "./run.js";

const SOURCES = [
  "app",
  "components",
  "db",
  "lib",
  "public",
  "next.config.js",
  "proxy.ts",
  "postcss.config.js",
  "postcss.config.mjs",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

/** @returns {Promise<void>} */
export function buildApp() {
  return buildIfStale(".next/BUILD_ID", SOURCES, () => {
    console.error("Building the studio.");
    const variables = { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" };
    if (!run(process.execPath, ["node_modules/next/dist/bin/next", "build"], variables)) {
      throw new Error("The studio did not build: see the message above.");
    }
  });
}
