import { mkdirSync } from "node:fs";
import path from "node:path";
import { verifyPassword } from "better-auth/crypto";
import { expect, onTestFinished, test } from "vitest";
import { addFirstAdmin, readPasswordHash } from "@/db/account-store";
import { openDatabase } from "@/db/database";
import { actorOfKey } from "@/lib/accounts/keys";
import { packagePath } from "@/lib/config/paths";
import { signingKey } from "@/lib/studio/hosting/signing-key";
import { scratchFolder, startCli } from "@/testing/run-cli";

const email = "admin@example.com";
const CREATE = ["key", "create", "--name", "ci", "--role"];

/** The database stays open, as under a running studio. */
async function setUp() {
  const folder = scratchFolder();
  mkdirSync(path.join(folder, "data"));
  const database = openDatabase(path.join(folder, "data", "studio.db"), packagePath("db", "migrations"));
  onTestFinished(() => void database.$client.close());
  const admin = await addFirstAdmin(database, { name: "Admin", email });
  return { database, admin, run: (...args: string[]) => startCli(folder, args).finished };
}

test("key create prints only a working key, and refuses an unknown role", async () => {
  const { database, run } = await setUp();
  const { code, stdout, stderr } = await run(...CREATE, "runtime");
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: expect.stringMatching(/^\S+\n$/), stderr: "" });
  expect(await actorOfKey(database, stdout.trim())).toMatchObject({
    name: email,
    key: "ci",
    permissions: ["run"],
  });
  expect(await run(...CREATE, "root")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("--role must be"),
  });
});

test("key create says that a folder has no accounts yet", async () => {
  const { code, stderr } = await startCli(scratchFolder(), [...CREATE, "admin"]).finished;
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("has no accounts yet") });
});

test("key replace-signer prints the new pin, which an open database has at once", async () => {
  const { database, run } = await setUp();
  const before = await signingKey(database);
  const { stdout } = await run("key", "replace-signer");
  const { signer, succession } = await signingKey(database);
  expect(stdout).toBe(`STUDIO_BUNDLE_KEY=${signer}\n`);
  expect([signer === before.signer, succession]).toMatchObject([false, [{ signer: before.signer }]]);
});

test("password reset prints the account's new password", async () => {
  const { database, admin, run } = await setUp();
  const { stdout } = await run("password", "reset", email);
  const hash = (await readPasswordHash(database, admin)) ?? "";
  expect(await verifyPassword({ hash, password: stdout.trim() })).toBe(true);
});
