import { readFileSync } from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { addDecisions } from "@/db/decision-store";
import { readEnvironment } from "@/lib/config/environment";
import { forgetConversation } from "@/lib/monitoring/insights/lookup";
import { scratchFolder } from "@/testing/run-cli";
import { sampleDecision } from "@/testing/sample-decision";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { createStudio } from "./create-studio";

test("a deletion does not wait for a backup, and leaves the files once that is done", async () => {
  const file = path.join(scratchFolder(), "studio.db");
  const studio = await createStudio(file, readEnvironment({}), sharedEmbedder);
  const reader = new Sqlite(file, { readonly: true });
  onTestFinished(async () => {
    reader.close();
    await studio.close();
  });
  const decision = sampleDecision({ conversation_id: "gone" });
  const isInFiles = () => ["", "-wal"].some((suffix) => readFileSync(file + suffix).includes(decision.id));
  await addDecisions(studio.database, [decision]);
  reader.exec("begin; select count(*) from decisions");

  const started = performance.now();
  await forgetConversation(studio, { conversation_id: "gone" }, "admin");
  expect.soft(performance.now() - started).toBeLessThan(4_000);
  expect(isInFiles()).toBe(true);
  reader.exec("commit");
  await expect.poll(isInFiles, { timeout: 12_000, interval: 250 }).toBe(false);
  expect(studio.database.$client.pragma("busy_timeout", { simple: true })).toBe(5_000);
});
