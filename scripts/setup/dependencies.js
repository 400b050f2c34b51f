import { existsSync, readFileSync } from "node:fs";
import { run } from "./run.js";

/** npm writes this file last, so an interrupted install lacks it. */
const INSTALL_RECORD = "node_modules/.package-lock.json";

/** @returns {boolean} */
function matchesLock() {
  if (!existsSync(INSTALL_RECORD)) return false;
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const { dependencies, devDependencies } = packages[""];
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    const installed = existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version;
    return installed === packages[`node_modules/${name}`].version;
  });
}

/** @returns {void} */
export function installDependencies() {
  if (matchesLock()) return;
  console.error("Installing dependencies. This takes a few minutes, once.");
  // The log level is named because `npm run -s` would otherwise hide the reason for a failure.
  const args = ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  if (!run("npm", args, { ONNXRUNTIME_NODE_INSTALL: "skip" })) {
    throw new Error("npm could not install the dependencies: see its message above.");
  }
}
