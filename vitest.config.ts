import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  // Making a named export of each entry of the dictionaries takes seconds.
  json: { stringify: true, namedExports: false },
  test: {
    experimental: { fsModuleCache: true },
    include: ["{lib,db,components,examples,testing}/**/*.test.ts"],
    // Loading every library again for each file would take longer than the tests do.
    isolate: false,
    maxWorkers: 2,
    // Tests that use the real embedder share two cores with each other on a small machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
