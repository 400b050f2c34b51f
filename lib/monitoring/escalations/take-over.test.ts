import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listEscalations } from "@/db/escalation-store";
import { readEnvironment } from "@/lib/config/environment";
import type { Recipient } from "@/lib/runtime/reporting/recipients";
import { EscalationRelay } from "@/lib/runtime/reporting/relay";
import { Spool, spoolFolder } from "@/lib/runtime/reporting/spool";
import { createStudio } from "@/lib/studio/create-studio";
import { replaceSigningKey, signingKey } from "@/lib/studio/hosting/signing-key";
import { scratchFolder } from "@/testing/run-cli";
import { raised } from "@/testing/sample-escalation";
import { sharedEmbedder } from "@/testing/shared-embedder";

test("a studio delivers what a replica of its bundles left in its folder with nowhere to send, and nothing else", async () => {
  const folder = scratchFolder();
  const studio = await createStudio(path.join(folder, "studio.db"), readEnvironment({}), sharedEmbedder);
  onTestFinished(() => studio.close());
  const { database, log } = studio;
  const ours = (await signingKey(database)).signer;
  await replaceSigningKey(database, "test");
  const spool = new Spool(spoolFolder(folder), log);
  const raise = (id: string, signer: string, recipient?: Recipient) =>
    new EscalationRelay({ spool, recipient, signers: () => [signer], retentionDays: 30, log }).deliver(
      raised(id),
      { signer, keepsText: false },
    );
  await raise("for-its-webhook", ours, () => Promise.reject(new Error("Down.")));
  await raise("of-another-studio", "another");
  await raise("unaddressed", ours);
  await expect.poll(() => spool.list([ours, "another"]), { timeout: 30_000 }).toHaveLength(2);
  const { data } = await listEscalations(database, { folder: "waiting", limit: 10 });
  expect(data).toMatchObject([{ conversation_id: "unaddressed" }]);
});
