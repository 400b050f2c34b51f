// Usage: node scripts/setup.js [cli] [sqlite] [runtime] [app] [browser] [package]
// Installs the packages, then prepares each target. Work that is up to date is skipped.
// Standard output stays clean for the command that runs next.
import "../bin/check-node.js";
import { rmSync } from "node:fs";
import { sqlite } from "../bin/sqlite.js";
import { runStep } from "../bin/step.js";
import { app } from "./setup/app.js";
import { browser } from "./setup/browser.js";
import { bundles } from "./setup/bundles.js";
import { declarations } from "./setup/declarations.js";
import { dependencies } from "./setup/dependencies.js";
import { packageFiles, VENDOR_FOLDER } from "./setup/package.js";
import { ROOT } from "./setup/run.js";

/** @typedef {import("../bin/step.js").Step} Step */

/** @type {Record<string, Step[]>} */
const TARGETS = {
  cli: [bundles],
  sqlite: [sqlite],
  runtime: [sqlite, bundles, declarations],
  app: [sqlite, bundles, app],
  browser: [browser],
  package: [bundles, declarations, app, packageFiles],
};

/**
 * @param {string} target
 * @returns {Step[]}
 */
function stepsOf(target) {
  const steps = TARGETS[target];
  if (!steps) throw new Error(`"${target}" is not one of ${Object.keys(TARGETS).join(", ")}.`);
  return steps;
}

/**
 * @param {Step[]} steps
 * @returns {Promise<void>}
 */
async function setUp(steps) {
  // Until the packages are there, no other step can tell whether it is needed.
  const isFresh = !(await dependencies.isDone());
  const due = isFresh ? [dependencies] : [];
  for (const step of steps) if (isFresh || !(await step.isDone())) due.push(step);

  /** @param {Step[]} some */
  async function inTurn(some) {
    for (const step of some) {
      const title = `[${due.indexOf(step) + 1}/${due.length}] ${step.title}`;
      if (isFresh && (await step.isDone())) console.error(`${title}: not needed`);
      else await runStep({ ...step, title });
    }
  }

  if (isFresh) await inTurn([dependencies]);
  // Compiling SQLite takes longest, on one core, and nothing waits for it.
  const rest = due.filter((step) => step !== dependencies && step !== sqlite);
  await Promise.all([inTurn(due.filter((step) => step === sqlite)), inTurn(rest)]);
}

try {
  process.chdir(ROOT);
  // The copies that were made for a tarball would hide newer packages.
  rmSync(VENDOR_FOLDER, { recursive: true, force: true });
  await setUp([...new Set(process.argv.slice(2).flatMap(stepsOf))]);
} catch (error) {
  console.error(`Set-up failed. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
