import { existsSync, readFileSync } from "node:fs";
import { run } from "./run.js";

/** npm writes this file last, so an interrupted install lacks it. */
const INSTALL_RECORD = "node_modules/.package-lock.json";

/** @returns {Record<string, { version: string, optional?: boolean, dependencies?: object, devDependencies?: object }>} */
function lockedPackages() {
  return JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
}

/** @type {import("../../bin/step.js").Step} */
export const dependencies = {
  title: "Installing packages",
  isDone() {
    if (!existsSync(INSTALL_RECORD)) return false;
    const packages = lockedPackages();
    const { "": root, bundled } = packages;
    return Object.keys({ ...root?.dependencies, ...root?.devDependencies, ...bundled?.dependencies }).every(
      (name) => {
        const manifest = `node_modules/${name}/package.json`;
        const installed = existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version;
        return installed === packages[`node_modules/${name}`]?.version;
      },
    );
  },
  // Only SQLite needs its install script, and has a step of its own. The log level is named because `npm run -s` would
  // otherwise hide the reason for a failure.
  run: () =>
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]),
  progress() {
    const wanted = Object.entries(lockedPackages()).filter(([folder, { optional }]) => folder && !optional);
    return `${wanted.filter(([folder]) => existsSync(`${folder}/package.json`)).length} of ${wanted.length}`;
  },
};
