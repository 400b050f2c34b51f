import { mkdirSync } from "node:fs";
import { buildStep, writeAtomically } from "./freshness.js";

const BUNDLES = {
  "dist/worker.js": "lib/models/worker/main.ts",
  "dist/model.js": "lib/models/worker/model-main.ts",
  "dist/cli.js": "lib/cli/main.ts",
  "dist/runtime.js": "lib/runtime/library.ts",
};

const SOURCES = [
  "bin",
  "lib",
  "db",
  "scripts/setup/bundles.js",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

/** Bundled CommonJS packages call `require` for Node's own modules, and an ES module has none. */
const REQUIRE_SHIM = `import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

/**
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<void>}
 */
export async function bundle(entry, outfile) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
    mainFields: ["module", "main"],
    external: [
      "next",
      "better-sqlite3",
      "sharp",
      "@huggingface/transformers",
      "onnxruntime-node",
      "@playwright/test",
    ],
    banner: { js: REQUIRE_SHIM },
    define: { __filename: "import.meta.filename" },
    logLevel: "silent",
    write: false,
  });
  mkdirSync("dist", { recursive: true });
  for (const { path, contents } of outputFiles) writeAtomically(path, contents);
}

export const bundles = buildStep({
  title: "Building the command line",
  output: "dist/cli.js",
  sources: SOURCES,
  async build() {
    await Promise.all(Object.entries(BUNDLES).map(([outfile, entry]) => bundle(entry, outfile)));
  },
});
