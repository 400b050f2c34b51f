import path from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "@/lib/testing/run-cli";
import { reviewTeams } from "@/lib/testing/test-review";
import { restore } from "./restore";

const team = reviewTeams();

test("H8: a backup from before a withdrawal is restored only once that is accepted", async () => {
  const { studio, reviewer } = await team();
  const folder = scratchFolder();
  const [before, after] = ["before.db", "after.db"].map((name) => path.join(folder, name));
  await studio.database.$client.backup(before);
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", { version: 1, reason: "Harmful advice." });
  await studio.database.$client.backup(after);

  await expect(restore(before, after, false)).rejects.toThrow(
    "Version 1 of sleep, which was withdrawn, would be live again.",
  );
  await expect(restore(before, after, true)).resolves.toContain("before-restore");
});
