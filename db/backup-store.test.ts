import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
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
  const catchUp = vi.fn(async () => undefined);
  const restore = () => replaceFile(running.file, backup.database, 0, "backup.db", catchUp);
  running.database.$client.exec("BEGIN IMMEDIATE");
  await expect(restore()).rejects.toThrow("nothing was restored");
  expect(await restoreCount(running.database)).toBe(0);

  catchUp.mockClear().mockResolvedValueOnce(undefined);
  catchUp.mockImplementationOnce(async () => void running.database.$client.exec("COMMIT"));
  await restore();
  expect(catchUp).toHaveBeenCalledTimes(2);
  expect(await restoreCount(running.database)).toBe(1);
});
