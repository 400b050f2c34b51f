// Usage: npm run check-install -- [tarball] [git]
// Installs the package into an empty folder, each way, and uses it as a newcomer would. Git installs what is committed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { enterSample, launchStudio } from "./launch-studio.js";
import { ROOT } from "./setup/run.js";

const BIN = "node_modules/.bin/behavior-studio";

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
function output(cwd, program, args) {
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** @type {Record<string, (folder: string) => string>} */
const SOURCES = {
  tarball(folder) {
    output(ROOT, "npm", ["pack", "--loglevel=error", "--pack-destination", folder]);
    return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
  },
  git: () => `git+${pathToFileURL(ROOT)}`,
};

/**
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function checkStart(folder) {
  const dataFolder = path.join(folder, "data");
  const { url, stop } = await launchStudio(path.join(folder, BIN), { dataFolder, example: true });
  try {
    const headers = { cookie: await enterSample(url) };
    for (const page of ["/api/health", "/behaviors", "/api/v1/releases"]) {
      assert.equal((await fetch(url + page, { headers })).status, 200, page);
    }
  } finally {
    await stop();
  }
}

/**
 * @param {string} folder
 * @returns {void}
 */
function checkCommands(folder) {
  writeFileSync(
    path.join(folder, "messages.csv"),
    "text\nmy chest is really tight and my left arm is numb\n",
  );
  const example = "node_modules/behavior-studio/examples/health.yaml";
  const turn = output(folder, BIN, ["simulate", "--behaviors", example, "--input", "messages.csv", "--json"]);
  assert.equal(JSON.parse(turn).mode, "OVERWRITE");
  const program = 'console.log(Object.keys(await import("behavior-studio/runtime")).length)';
  assert(Number(output(folder, process.execPath, ["--input-type=module", "-e", program])) > 0);
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const source = SOURCES[way];
  assert(source, `"${way}" is not one of ${Object.keys(SOURCES).join(", ")}.`);
  const folder = mkdtempSync(path.join(tmpdir(), "behavior-studio-install-"));
  writeFileSync(path.join(folder, "package.json"), '{"private": true}');
  output(folder, "npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", source(folder)]);
  checkCommands(folder);
  await checkStart(folder);
  rmSync(folder, { recursive: true });
  console.log(`Installed from ${way}: start, simulate and the runtime library work.`);
}
