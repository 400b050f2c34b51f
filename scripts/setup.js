// Usage: node scripts/setup.js [cli] [runtime] [app] [browser]
// Installs the dependencies, then prepares each target. Work that is up to date is skipped.
// Standard output stays clean for the command that runs next.
import "../bin/check-node.js";
import { buildApp } from "./setup/app.js";
import { ensureBrowser } from "./setup/browser.js";
import { buildBundles } from "./setup/bundles.js";
import { buildDeclarations } from "./setup/declarations.js";
import { installDependencies } from "./setup/dependencies.js";
import { ROOT } from "./setup/run.js";

/** @type {Record<string, (() => void | Promise<void>)[]>} */
const TARGETS = {
  cli: [buildBundles],
  runtime: [buildBundles, buildDeclarations],
  app: [buildBundles, buildDeclarations, buildApp],
  browser: [ensureBrowser],
};

/**
 * @param {string} target
 * @returns {(() => void | Promise<void>)[]}
 */
function stepsOf(target) {
  const steps = TARGETS[target];
  if (!steps) throw new Error(`"${target}" is not one of ${Object.keys(TARGETS).join(", ")}.`);
  return steps;
}

try {
  process.chdir(ROOT);
  const steps = new Set([installDependencies, ...process.argv.slice(2).flatMap(stepsOf)]);
  for (const step of steps) await step();
} catch (error) {
  console.error(`Set-up failed. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
