import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/config/paths";
import { scratchFolder } from "@/testing/run-cli";
import { replaceFile, restoreCount } from "./backup-store";
import { openDatabase } from "./database";

function open() {
  const file = path.join(scratchFolder(), "studio.db");
  const database = openDatabase(file, packagePath("db", "migrations"));
  onTestFinished(() => void database.$client.close());
  return { file, database };
}

test("a restore waits for a studio that is writing, and says so if that does not end", async () => {
  const [running, backup] = [open(), open()];
  const restore = () => replaceFile(running.file, backup.database, 0, "backup.db");
  running.database.$client.exec("BEGIN IMMEDIATE");
  await expect(restore()).rejects.toThrow("nothing was restored");
  expect(await restoreCount(running.database)).toBe(0);

  setTimeout(() => running.database.$client.exec("COMMIT"), 100);
  await restore();
  expect(await restoreCount(running.database)).toBe(1);
});
