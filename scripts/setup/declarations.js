import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildIfStale } from "./freshness.js";

const FOLDER = "dist/types";
const IMPORT = /(?<=from |import\()"(@\/|\.{1,2}\/)([^"]+)"/g;

/**
 * A consumer's compiler knows neither our `@/` alias nor imports without an extension.
 * @param {string} file
 * @param {ReadonlySet<string>} emitted
 * @returns {string[]} The files that it imports.
 */
function rewriteImports(file, emitted) {
  /** @type {string[]} */
  const imported = [];
  const folder = path.dirname(file);
  const text = readFileSync(file, "utf8").replace(IMPORT, (_, prefix, rest) => {
    const target = prefix === "@/" ? path.join(FOLDER, rest) : path.join(folder, prefix, rest);
    const stem = emitted.has(`${target}.d.ts`) ? target : path.join(target, "index");
    imported.push(`${stem}.d.ts`);
    return `"./${path.relative(folder, stem).replaceAll(path.sep, "/")}.js"`;
  });
  writeFileSync(file, text);
  return imported;
}

/** @returns {void} */
function emit() {
  rmSync(FOLDER, { recursive: true, force: true });
  const compiler = ["node_modules/typescript/bin/tsc", "--project", "tsconfig.runtime.json"];
  const { status, stdout } = spawnSync(process.execPath, compiler, { encoding: "utf8" });
  if (status !== 0) throw new Error(`The runtime library's types could not be written.\n${stdout}`);

  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".d.ts"),
  );
  const emitted = new Set(names.map((name) => path.join(FOLDER, name)));
  const reached = new Set([path.join(FOLDER, "lib/runtime/library.d.ts")]);
  for (const file of reached) for (const next of rewriteImports(file, emitted)) reached.add(next);
  for (const file of emitted) if (!reached.has(file)) rmSync(file);
}

/** @returns {Promise<void>} */
export function buildDeclarations() {
  return buildIfStale(FOLDER, ["lib", "tsconfig.runtime.json", "scripts/setup/declarations.js"], emit);
}
