// better-sqlite3 has one binary for each version of Node, which its install script downloads or compiles. npm 12 skips
// that script, and nothing runs it again when Node changes. Version 13 needs none of this, but crashes on Node 20.
import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { promisify } from "node:util";

/** @returns {string} */
function packageFolder() {
  return path.dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
}

/**
 * Asks another process, as one that has tried the wrong binary may be unable to load the right one.
 * @returns {boolean}
 */
function sqliteLoads() {
  const probe = ["--input-type=commonjs", "--eval", 'new (require("./"))(":memory:")'];
  return spawnSync(process.execPath, probe, { cwd: packageFolder(), stdio: "ignore" }).status === 0;
}

/** @returns {Promise<void>} */
async function install() {
  const cwd = packageFolder();
  const nodeFolder = path.dirname(process.execPath);
  const prefix = path.dirname(nodeFolder);
  const env = {
    ...process.env,
    PATH: `${nodeFolder}${path.delimiter}${process.env.PATH}`,
    JOBS: "max",
    // Against the package's own -O3, this compiles in half the time, and queries run about as fast.
    CFLAGS: `-O1 ${process.env.CFLAGS ?? ""}`,
    CXXFLAGS: `-O1 ${process.env.CXXFLAGS ?? ""}`,
    // This Node's own headers need no download, and those that npm's settings name may be another Node's.
    ...(existsSync(path.join(prefix, "include/node/node.h")) && { npm_config_nodedir: prefix }),
  };
  const options = { cwd, env, maxBuffer: Number.POSITIVE_INFINITY, shell: process.platform === "win32" };
  const said = await promisify(execFile)("npm", ["run", "install"], options).then(
    ({ stderr }) => stderr,
    (error) => String(error.message),
  );
  if (sqliteLoads()) return;
  throw new Error(
    `SQLite could not be installed in ${cwd}. It needs npm, write access there, and either github.com or python3, make and a C++ compiler.\n${said.trim().split("\n").slice(-25).join("\n")}`,
  );
}

/** @type {import("./step.js").Step} */
export const sqlite = {
  title: `Installing SQLite for Node.js ${process.versions.node}`,
  isDone: sqliteLoads,
  run: install,
  progress: () => "a download takes seconds, and compiling about a minute",
};
