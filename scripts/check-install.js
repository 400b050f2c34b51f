// Usage: npm run check-install -- [--node PATH] [--npm PATH] [simulate] [start] [test] [tarball] [git] [FILE.tgz]
// Installs what is committed into an empty folder, each way, and uses it as a newcomer would. The first three share a
// clone. `test` runs the whole suite, so only when it is named. --node takes a node program, and --npm the
// bin/npm-cli.js to use in place of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { enterSample, launch } from "./launch-studio.js";
import { ROOT } from "./setup/run.js";

const INSTALLED = "node_modules/behavior-studio";
const CALLED_FROM = process.env.INIT_CWD ?? ".";
const BIN = "node_modules/.bin/behavior-studio";

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
function output(cwd, program, args) {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * Puts the chosen programs first on the path, and drops what the npm that runs this script told it.
 * @param {string} folder
 * @param {{ node?: string, npm?: string }} chosen
 * @returns {void}
 */
function chooseTools(folder, { node = process.execPath, npm }) {
  mkdirSync(folder);
  symlinkSync(path.resolve(CALLED_FROM, node), path.join(folder, "node"));
  if (npm) symlinkSync(path.resolve(CALLED_FROM, npm), path.join(folder, "npm"));
  // An npm that is installed beside that Node comes next.
  const inherited = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((entry) => !/node_modules/.test(entry));
  process.env.PATH = [folder, path.dirname(path.resolve(CALLED_FROM, node)), ...inherited].join(
    path.delimiter,
  );
  for (const name of Object.keys(process.env)) if (/^(npm_|INIT_CWD$)/.test(name)) delete process.env[name];
}

/**
 * @param {string} folder
 * @returns {string} The clone in it, which is made the first time.
 */
function cloneIn(folder) {
  const checkout = path.join(folder, "clone");
  if (!existsSync(checkout)) output(folder, "git", ["clone", "--quiet", ROOT, checkout]);
  return checkout;
}

/**
 * @param {string} folder
 * @param {string} program
 * @param {string[]} args Those before `simulate`.
 * @param {string} root The folder that holds `examples`.
 * @returns {void}
 */
function checkSimulate(folder, program, args, root) {
  const files = ["--behaviors", `${root}/examples/health.yaml`, "--input", `${root}/examples/messages.csv`];
  const lines = output(folder, program, [...args, "simulate", ...files, "--json"])
    .trimEnd()
    .split("\n");
  const modes = lines.map((line) => JSON.parse(line).mode);
  assert.deepEqual(modes, ["MERGE", "OVERWRITE", null]);
}

/**
 * @param {string} folder
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<void>}
 */
async function checkStart(folder, program, args) {
  const { url, stop } = await launch(program, args, {
    dataFolder: path.join(folder, "data"),
    cwd: folder,
    detached: true,
  });
  try {
    const headers = { cookie: await enterSample(url) };
    for (const page of ["/api/health", "/behaviors", "/api/v1/releases"]) {
      assert.equal((await fetch(url + page, { headers })).status, 200, page);
    }
  } finally {
    await stop();
  }
}

const CONSUMER = `import { loadRuntime, type TurnResult } from "behavior-studio/runtime";
export const mode: TurnResult["mode"] = "OVERWRITE";
// @ts-expect-error Types that did not resolve would accept anything.
export const wrong: TurnResult["mode"] = 1;
console.log(typeof loadRuntime);
`;

/**
 * @param {string} folder
 * @param {string[]} source Arguments of `npm install`.
 * @returns {Promise<void>}
 */
async function checkPackage(folder, source) {
  writeFileSync(path.join(folder, "package.json"), '{"private": true, "type": "module"}');
  output(folder, "npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", ...source]);
  checkSimulate(folder, BIN, [], INSTALLED);

  writeFileSync(path.join(folder, "consumer.ts"), CONSUMER);
  const compiler = [path.join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--skipLibCheck"];
  output(folder, "node", [...compiler, "--module", "nodenext", "consumer.ts"]);
  assert.equal(output(folder, "node", ["consumer.js"]), "function\n");

  const audited = ["ls", "--prefix", `${INSTALLED}/dist/audit`, "--package-lock-only", "--omit=dev", "hono"];
  assert.match(output(folder, "npm", audited), /hono@/);
  await checkStart(folder, BIN, ["start", "--example"]);
}

/** @type {Record<string, (folder: string) => Promise<void>>} */
const WAYS = {
  simulate: async () => checkSimulate(cloneIn(scratch), "npm", ["run", "-s", "studio", "--"], "."),
  start: () => checkStart(cloneIn(scratch), "npm", ["start"]),
  async test() {
    execFileSync("npm", ["test"], { cwd: cloneIn(scratch), stdio: "inherit" });
  },
  tarball(folder) {
    const checkout = cloneIn(folder);
    output(checkout, "npm", ["pack", "--loglevel=error", "--pack-destination", folder]);
    rmSync(checkout, { recursive: true });
    return checkPackage(folder, [`./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`]);
  },
  git: (folder) => checkPackage(folder, ["--allow-git=root", `git+${pathToFileURL(ROOT)}`]),
};

const { values, positionals } = parseArgs({
  options: { node: { type: "string" }, npm: { type: "string" } },
  allowPositionals: true,
});
const ways = (positionals.length > 0 ? positionals : ["simulate", "start", "tarball", "git"]).map((name) => {
  const packed = path.resolve(CALLED_FROM, name);
  const check = name.endsWith(".tgz")
    ? (/** @type {string} */ folder) => checkPackage(folder, [packed])
    : WAYS[name];
  assert(check, `"${name}" is not one of ${Object.keys(WAYS).join(", ")}.`);
  return { name, check };
});
const scratch = mkdtempSync(path.join(tmpdir(), "behavior-studio-install-"));
chooseTools(path.join(scratch, "tools"), values);
const [node, npm] = ["node", "npm"].map((program) => output(scratch, program, ["--version"]).trim());
console.log(`Trying Node.js ${node} and npm ${npm} in ${scratch}, which is kept if a check fails.`);
for (const { name, check } of ways) {
  const folder = path.join(scratch, path.parse(name).name);
  mkdirSync(folder);
  await check(folder);
  rmSync(folder, { recursive: true });
  console.log(`Passed: ${name}.`);
}
rmSync(scratch, { recursive: true });
