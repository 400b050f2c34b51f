import { existsSync } from "node:fs";
import { buildStep } from "./freshness.js";
import { run } from "./run.js";

const SOURCES = [
  "app",
  "components",
  "db",
  "lib",
  "next.config.js",
  "proxy.ts",
  "postcss.config.js",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

export const app = buildStep({
  title: "Building the screens",
  output: ".next/BUILD_ID",
  sources: SOURCES,
  async build() {
    const variables = {
      NEXT_TELEMETRY_DISABLED: "1",
      NODE_ENV: "production",
      IS_FIRST_BUILD: String(!existsSync(".next/server")),
    };
    await run(process.execPath, ["node_modules/next/dist/bin/next", "build"], variables);
  },
});
