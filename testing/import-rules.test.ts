import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** What the project's import rules object to in these files alone. */
function lint(files: Record<string, string>) {
  const cwd = mkdtempSync(path.join(tmpdir(), "import-rules-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of [".rev-dep.config.jsonc", "tsconfig.json", "package.json"])
    copyFileSync(name, path.join(cwd, name));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.join(cwd, path.dirname(name)), { recursive: true });
    writeFileSync(path.join(cwd, name), text);
  }
  const runs = [
    spawnSync(path.resolve("node_modules/.bin/rev-dep"), ["config", "run"], { cwd }),
    spawnSync(process.execPath, [path.resolve("scripts/lint-screens.js")], { cwd }),
  ];
  return runs.flatMap(({ status, stdout, stderr }) => (status === 0 ? [] : `${stdout}${stderr}`));
}

const SOUND = {
  "components/ui/screen.tsx": 'import { a } from "@/lib/accounts/upper";',
  "lib/accounts/upper.ts": 'import { a } from "@/lib/domain/lower";',
  "lib/domain/lower.ts": 'import { a } from "./lowest";',
  "lib/domain/lowest.ts": "export const a = 1;",
  "lib/http/top.ts": "export type A = 1;",
  "lib/shipping/releases/b.ts": "export const a = 1;",
  "db/store.ts": "export const a = 1;",
};

test("the lint passes imports that go downward", () => {
  expect(lint(SOUND)).toEqual([]);
});

test.each([
  [
    "an import against the order of subfolders",
    "lib/shipping/review/a.ts",
    'import "../releases/b";',
    /Module Boundary Issues/,
  ],
  [
    "a circle of types",
    "lib/domain/lowest.ts",
    'import type { A } from "./lower";',
    /Circular Dependencies Issues/,
  ],
  [
    "an upward import",
    "lib/domain/lowest.ts",
    'import type { A } from "@/lib/http/top";',
    /Module Boundary Issues/,
  ],
  [
    "a screen that loads the database",
    "lib/accounts/upper.ts",
    'import { a } from "@/db/store";',
    /Restricted Imports Issues/,
  ],
  [
    "a screen that loads Node",
    "lib/accounts/upper.ts",
    'import { a } from "node:crypto";',
    /A screen loads node:crypto/,
  ],
])("the lint fails on %s", (_, file, text, complaint) => {
  expect(lint({ ...SOUND, [file]: text }).join()).toMatch(complaint);
});
