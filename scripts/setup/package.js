import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * What the worker loads. As dependencies these would add 400 MB, and onnxruntime-node's install script would
 * fetch GPU files. The price is that a tarball fits one platform.
 */
const VENDORED = {
  "@huggingface/transformers": ["LICENSE", "dist/transformers.node.mjs", "dist/transformers.node.cjs"],
  "onnxruntime-common": ["README.md", "dist"],
  "onnxruntime-node": ["README.md", "dist", `bin/napi-v6/${process.platform}/${process.arch}`],
};

export const VENDOR_FOLDER = "dist/node_modules";

/** @returns {void} */
function vendorRuntime() {
  for (const [name, parts] of Object.entries(VENDORED)) {
    for (const part of ["package.json", ...parts]) {
      cpSync(path.join("node_modules", name, part), path.join(VENDOR_FOLDER, name, part), {
        recursive: true,
      });
    }
  }
}

/**
 * Turbopack reaches an external package through a link named `<name>-<hash>`, and npm packs no links.
 * @returns {void}
 */
function replaceLinks() {
  const root = ".next/node_modules";
  if (!existsSync(root)) return;
  for (const link of readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink())) {
    const folder = path.join(root, link.name);
    rmSync(folder);
    mkdirSync(folder);
    writeFileSync(path.join(folder, "package.json"), JSON.stringify({ name: link.name, type: "commonjs" }));
    const target = JSON.stringify(link.name.replace(/-[0-9a-f]{16}$/, ""));
    writeFileSync(path.join(folder, "index.js"), `module.exports = require(${target});\n`);
  }
}

/**
 * Lets `npm audit` see, in an installed package, the libraries that were compiled into it.
 * @returns {void}
 */
function copyManifests() {
  for (const file of ["package.json", "package-lock.json", "bundled/package.json"]) {
    cpSync(file, path.join("dist/audit", file));
  }
}

/** @type {import("../../bin/step.js").Step} */
export const packageFiles = {
  title: "Gathering the package's files",
  isDone: () => false,
  async run() {
    replaceLinks();
    vendorRuntime();
    copyManifests();
  },
};
