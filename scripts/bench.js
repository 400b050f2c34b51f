// Usage: npm run bench -- NAME [ARGS]
// Bundles bench/NAME.ts and runs it with the arguments.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { bundle } from "./setup/bundles.js";
import { ROOT } from "./setup/run.js";

process.chdir(ROOT);
const [name = "", ...args] = process.argv.slice(2);
const names = readdirSync("bench")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length));

if (names.includes(name)) {
  const outfile = `dist/bench-${name}.js`;
  await bundle(`bench/${name}.ts`, outfile);
  const env = { ...process.env, BEHAVIOR_STUDIO_ROOT: ROOT };
  // npm moves to the project's root, and paths in the arguments are relative to where it was called.
  const options = { cwd: process.env.INIT_CWD, env, stdio: /** @type {const} */ ("inherit") };
  process.exitCode = spawnSync(process.execPath, [`${ROOT}/${outfile}`, ...args], options).status ?? 1;
} else {
  console.error(`Usage: npm run bench -- NAME [ARGS], where NAME is one of: ${names.join(", ")}`);
  process.exitCode = 2;
}
