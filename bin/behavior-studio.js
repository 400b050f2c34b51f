#!/usr/bin/env node
import "./check-node.js";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = path.resolve(fileURLToPath(import.meta.url), "../..");
const cli = new URL("../dist/cli.js", import.meta.url);
process.env.BEHAVIOR_STUDIO_ROOT = root;

// npm moves to the package's folder to run our scripts, but paths are meant from where they were typed.
const { INIT_CWD, npm_lifecycle_event: script } = process.env;
if (INIT_CWD && (script === "studio" || script === "start") && process.cwd() === root) {
  process.chdir(INIT_CWD);
}

if (!existsSync(cli)) {
  console.error(`Behavior Studio is not built yet. Run "npm run build" in ${root}.`);
  process.exit(1);
}
await import(cli.href);
