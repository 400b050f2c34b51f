import { expect, test } from "vitest";
import manifest from "@/package.json";
import lock from "@/package-lock.json";

// Its script fetches GPU files that are never loaded, and fails the install where they are out of reach. An npm that
// predates `allowScripts` runs the scripts that the lock file flags, so remove the flag after upgrading this package.
test("no npm runs onnxruntime-node's install script", () => {
  expect(lock.packages["node_modules/onnxruntime-node"]).not.toHaveProperty("hasInstallScript");
  expect(manifest.allowScripts["onnxruntime-node"]).toBe(false);
});
