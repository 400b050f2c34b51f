// npm runs this on `npm ci` too, so it builds only for a tarball or an install from git.
import { buildApp } from "./setup/app.js";
import { buildBundles } from "./setup/bundles.js";
import { buildDeclarations } from "./setup/declarations.js";
import { replaceLinks, vendorRuntime } from "./setup/package.js";
import { ROOT } from "./setup/run.js";

// `_PACOTE_NO_PREPARE_` is internal to npm, and marks a git install. scripts/check-install.js would notice a change.
const { npm_command: command = "", _PACOTE_NO_PREPARE_: fromGit } = process.env;

if (["pack", "publish"].includes(command) || fromGit) {
  process.chdir(ROOT);
  await buildBundles();
  await buildDeclarations();
  await buildApp();
  replaceLinks();
  vendorRuntime();
}
