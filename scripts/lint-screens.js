// Fails if a screen loads one of Node's own modules, however indirectly. rev-dep does not see those.
import { isBuiltin } from "node:module";
import { build } from "esbuild";

await build({
  entryPoints: ["components/**/*.tsx"],
  bundle: true,
  splitting: true,
  format: "esm",
  packages: "external",
  outdir: "unwritten",
  write: false,
  plugins: [
    {
      name: "lint-screens",
      setup: ({ onResolve }) =>
        onResolve({ filter: /^[a-z]/ }, ({ path }) =>
          isBuiltin(path) ? { errors: [{ text: `A screen loads ${path} through this file.` }] } : null,
        ),
    },
  ],
}).catch(() => process.exit(1));
