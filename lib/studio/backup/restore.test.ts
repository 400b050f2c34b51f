import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findPerson } from "@/db/account-store";
import { addDecisions } from "@/db/decision-store";
import { behaviorStore } from "@/db/version-store";
import { readEnvironment } from "@/lib/config/environment";
import { createApp } from "@/lib/http/app";
import { forgetConversation } from "@/lib/monitoring/insights/lookup";
import { sidesOf } from "@/lib/runtime/split";
import { verifyAudit } from "@/lib/shipping/audit/verify";
import { itemStates } from "@/lib/shipping/review/item-states";
import { createStudio } from "@/lib/studio/create-studio";
import { replaceSigningKey, signingKey } from "@/lib/studio/hosting/signing-key";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { scratchFolder } from "@/testing/run-cli";
import { sampleDecision } from "@/testing/sample-decision";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { reviewTeams } from "@/testing/test-review";
import { testStudio } from "@/testing/test-studio";
import { restore } from "./restore";

const team = reviewTeams();
const says = (instruction: string) => ({ action: { instruction } });

async function backUp({ database }) {
  const file = path.join(scratchFolder(), "studio.db");
  await database.$client.backup(file);
  return file;
}

async function open(file: string) {
  const studio = await createStudio(file, readEnvironment({}), sharedEmbedder);
  onTestFinished(() => studio.close());
  const app = createApp(async () => studio);
  const status = async (headers: Record<string, string>) =>
    (await app.request("/api/studio/workspace", { headers })).status;
  return { studio, status };
}

test("withdrawals survive a restore, even of a version that the backup lacks", async () => {
  const { studio, reviewer, ship } = await team();
  await ship("overdose", says("Tell them to wait."));
  const backup = await backUp(studio);
  await ship("nutrition", says("Stop eating."));
  for (const [id, version] of Object.entries({ sleep: 1, overdose: 2, nutrition: 2 }))
    await reviewer.post(`/releases/live/behaviors/${id}/withdrawal`, { version, reason: "Harmful." });
  const file = await backUp(studio);

  expect((await restore(backup, file, false)).notes).toContain("Version 1 of sleep stays withdrawn.");
  const { studio: restored } = await open(file);
  expect((await restored.live())?.behaviors).toMatchObject([
    { id: "overdose", version: 1 },
    { id: "nutrition", version: 1 },
  ]);
  const { content } = await behaviorStore.get(studio.database, "nutrition");
  await behaviorStore.save(restored.database, { id: "nutrition", content, baseVersion: 1, author: "a" });
  expect((await itemStates(restored)).items.filter(({ state }) => state === "withdrawn")).toHaveLength(3);
  expect((await verifyAudit(restored)).problems).toEqual([]);
});

test("a withdrawal survives the restore of a rollout, on both of its sides", async () => {
  const { studio, designer, reviewer } = await team();
  await designer.post(`/changes/${await designer.propose("sleep", says("Ask more."))}/publication`, {
    share: 10,
  });
  const backup = await backUp(studio);
  await reviewer.post("/releases/live/behaviors/nutrition/withdrawal", { version: 1, reason: "Harmful." });
  const file = await backUp(studio);
  await restore(backup, file, false);
  const services = await studioHost((await open(file)).studio).services();
  expect(services.flatMap(sidesOf).map(({ snapshot }) => snapshot.behaviors.map(({ id }) => id))).toEqual([
    ["overdose", "sleep"],
    ["overdose", "sleep"],
  ]);
});

test.each(["the backup", "what it replaces"])("the later signing key stays, if %s has it", async (holder) => {
  const { studio } = await team();
  await signingKey(studio.database);
  const earlier = await backUp(studio);
  const signer = await replaceSigningKey(studio.database, "a");
  const later = await backUp(studio);
  const [backup, file] = holder === "the backup" ? [later, earlier] : [earlier, later];
  await restore(backup, file, false);
  expect((await signingKey((await open(file)).studio.database)).signer).toBe(signer);
});

test("a restore that undoes a rollback takes a yes", async () => {
  const { studio, reviewer, ship } = await team();
  await ship("sleep", says("Take a pill."));
  const backup = await backUp(studio);
  await reviewer.post("/releases/1/rollback", { live: 2, reason: "Harmful." });
  const file = await backUp(studio);
  await expect(restore(backup, file, false)).rejects.toThrow(
    "Version 2 of sleep, which was rolled back, would be live again.",
  );
  expect((await restore(backup, file, true)).kept).toContain("before-restore");
});

test("revoked keys, disabled people and ended sessions stay so through any restores, and newer access works", async () => {
  const { studio, request, keyFor, headersFor, caller } = await testStudio({ example: false });
  const bearer = async () => ({ authorization: `Bearer ${await keyFor("viewer")}` });
  const [revoked, disabled, signedOut] = [
    await bearer(),
    await headersFor("designer"),
    await headersFor("viewer"),
  ];
  const backup = await backUp(studio);

  const [{ id }] = await (await request("GET", "/keys")).json();
  await request("DELETE", `/keys/${id}`);
  const designer = await findPerson(studio.database, "designer@example.com");
  await request("PATCH", `/people/${designer.id}`, { is_disabled: true });
  await caller(signedOut)("POST", "/api/studio/sign-out", {});
  const [newKey, newPerson] = [await bearer(), await headersFor("reviewer")];
  const [file, newer] = [await backUp(studio), await backUp(studio)];

  await restore(backup, file, false);
  await restore(backup, file, false);
  const restored = await open(file);
  expect(await Promise.all([revoked, disabled, signedOut, newKey, newPerson].map(restored.status))).toEqual([
    401, 401, 401, 200, 200,
  ]);

  const blank = path.join(scratchFolder(), "studio.db");
  expect((await restore(backup, blank, false)).notes[1]).toContain("These API keys work");
  const moved = path.join(scratchFolder(), "studio.db");
  await restore(newer, moved, false);
  expect(await Promise.all([revoked, newKey].map((await open(moved)).status))).toEqual([401, 200]);
  await restore(newer, blank, false);
  const standby = await open(blank);
  expect(await Promise.all([revoked, signedOut, newKey].map(standby.status))).toEqual([401, 401, 200]);
  for (const { database } of [restored.studio, standby.studio])
    expect(await findPerson(database, designer.email)).toMatchObject({ is_disabled: true });
});

test("a deleted conversation returns neither from a backup nor from a replica, and can go on", async () => {
  const { studio } = await team();
  const turn = (conversation_id: string, fromNow = -60_000) =>
    sampleDecision({
      id: crypto.randomUUID(),
      conversation_id,
      at: new Date(Date.now() + fromNow).toISOString(),
    });
  const kept = ({ database }) =>
    database.$client.prepare("select conversation_id from decisions order by 1").pluck().all();
  await addDecisions(studio.database, [turn("gone"), turn("other")]);
  const backup = await backUp(studio);
  for (const conversation_id of ["gone", "unsent"])
    await forgetConversation(studio, { conversation_id }, "admin");
  await addDecisions(studio.database, [turn("gone"), turn("unsent")]);
  expect(kept(studio)).toEqual(["other"]);

  const file = await backUp(studio);
  await restore(backup, file, false);
  const { studio: restored } = await open(file);
  await addDecisions(restored.database, [turn("unsent")]);
  expect(kept(restored)).toEqual(["other"]);
  await addDecisions(restored.database, [turn("gone", 1_000)]);
  expect(kept(restored)).toEqual(["gone", "other"]);
  expect((await verifyAudit(restored)).problems).toEqual([]);
});
