import { rmSync } from "node:fs";
import { buildStep } from "./freshness.js";
import { run } from "./run.js";

const FOLDER = "dist/types";
const PROJECT = ["--project", "tsconfig.runtime.json"];

export const declarations = buildStep({
  title: "Writing the runtime library's types",
  output: FOLDER,
  sources: ["lib", "tsconfig.runtime.json", "scripts/setup/declarations.js"],
  async build() {
    rmSync(FOLDER, { recursive: true, force: true });
    await run(process.execPath, ["node_modules/typescript/bin/tsc", ...PROJECT]);
    // A consumer's compiler knows neither our `@/` alias nor imports without an extension. tsc-alias finds the
    // extension from the JavaScript beside the types, which is not packed.
    await run(process.execPath, [
      "node_modules/tsc-alias/dist/bin/index.js",
      ...PROJECT,
      "--resolve-full-paths",
    ]);
  },
});
