import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { findPerson } from "@/db/account-store";
import { openDatabase } from "@/db/database";
import { addDecisions } from "@/db/decision-store";
import { addEscalation, answerEscalation, listEscalations } from "@/db/escalation-store";
import { deliveriesOf, recordAttempt } from "@/db/outbox-store";
import { moveRollout, openRollout, readRollout, waitingAlarms } from "@/db/rollout-store";
import { behaviorStore } from "@/db/version-store";
import { openSession } from "@/lib/accounts/sessions";
import { readEnvironment } from "@/lib/config/environment";
import { packagePath } from "@/lib/config/paths";
import { INBOX_FOLDERS } from "@/lib/domain/inbox";
import { THE_GUARD } from "@/lib/domain/rollout";
import { createApp } from "@/lib/http/app";
import { forgetConversation } from "@/lib/monitoring/insights/lookup";
import { sidesOf } from "@/lib/runtime/split";
import { verifyAudit } from "@/lib/shipping/audit/verify";
import { itemStates } from "@/lib/shipping/review/item-states";
import { resumeRollout } from "@/lib/shipping/rollouts/steer";
import { createStudio } from "@/lib/studio/create-studio";
import { replaceSigningKey, signingKey } from "@/lib/studio/hosting/signing-key";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { scratchFolder } from "@/testing/run-cli";
import { sampleDecision } from "@/testing/sample-decision";
import { raised } from "@/testing/sample-escalation";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { CHEST_PAIN, gatewayStudios, STRESS } from "@/testing/test-gateway";
import { startReceiver } from "@/testing/test-receiver";
import { key, reviewTeams } from "@/testing/test-review";
import { cookieHeader, testStudio } from "@/testing/test-studio";
import { restore } from "./restore";

const team = reviewTeams();
const gateways = gatewayStudios();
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
  async function call(role: string, method: string, route: string, body?: object) {
    const cookie = cookieHeader(
      await openSession(studio, await findPerson(studio.database, `${role}@example.com`)),
    );
    const headers = { ...cookie, "content-type": "application/json" };
    const response = await app.request(`/api${route}`, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${answer.detail}`);
    return answer;
  }
  const publish = (change: number) => call("designer", "POST", `/studio/changes/${change}/publication`, {});
  const submit = async (id: string): Promise<number> =>
    (await call("designer", "POST", "/studio/changes", { title: "Again", items: [key(id)] })).number;
  async function approve(change: number) {
    const { items } = await call("reviewer", "GET", `/studio/changes/${change}`);
    const verdict = { decision: "approved", reason: "I read it.", items };
    await call("reviewer", "POST", `/studio/changes/${change}/verdicts`, verdict);
  }
  return { studio, status, call, publish, submit, approve };
}

/** Twice, since what one restore carried over has to outlast the next. The notes are the first one's. */
async function restoreOver(studio: Parameters<typeof backUp>[0], backup: string) {
  const file = await backUp(studio);
  const { notes } = await restore(backup, file, false);
  await restore(backup, file, false);
  const restored = await open(file);
  expect((await verifyAudit(restored.studio)).problems).toEqual([]);
  return { ...restored, notes };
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

test.each(["overdose", "sleep"])("a rejection of %s outlasts a restore, until it is lifted", async (id) => {
  const { studio, designer, reviewer } = await team();
  const change = await designer.propose(id, says("Tell them to wait."));
  if (id === "overdose") await reviewer.approve(change);
  const backup = await backUp(studio);
  await reviewer.judge(change, "rejected");

  const { publish, approve } = await restoreOver(studio, backup);
  await expect(publish(change)).rejects.toThrow(/^409 .*rejected/);
  await approve(change);
  expect((await publish(change)).number).toBe(2);
});

test("an objection that was lifted does not return with a restore", async () => {
  const { studio, designer, reviewer } = await team();
  const change = await designer.propose("sleep", says("Ask more."));
  const backup = await backUp(studio);
  await reviewer.judge(change, "rejected");
  await reviewer.approve(change);
  expect((await (await restoreOver(studio, backup)).publish(change)).number).toBe(2);
});

test.each(["rejected", "rolled back"])("what was %s is known though the backup lacks it", async (how) => {
  const { studio, designer, reviewer } = await team();
  const backup = await backUp(studio);
  const change = await designer.propose("sleep", says("Take a pill."));
  const { content } = await behaviorStore.get(studio.database, "sleep");
  if (how === "rejected") await reviewer.judge(change, how);
  else {
    await designer.publish(change);
    await reviewer.post("/releases/1/rollback", { live: 2, reason: "Harmful." });
  }

  const { studio: restored, submit, publish } = await restoreOver(studio, backup);
  const save = (baseVersion: number, fields = {}) =>
    behaviorStore.save(restored.database, {
      ...{ id: "sleep", baseVersion, author: "a" },
      content: { ...content, ...fields },
    });
  // Another version 2 than the one that was stopped.
  await save(1, says("Ask more."));
  await publish(await submit("sleep"));
  await save(2);
  await expect(publish(await submit("sleep"))).rejects.toThrow(/^409 .*(rejected|approval)/);
});

test.each(["overdose", "sleep"])("a rollback of %s outlasts the restore of its open change", async (id) => {
  const { studio, designer, reviewer } = await team();
  const change = await designer.propose(id, says("Tell them to wait."));
  if (id === "overdose") await reviewer.approve(change);
  const backup = await backUp(studio);
  await designer.publish(change);
  await reviewer.post("/releases/1/rollback", { live: 2, reason: "Harmful." });

  const { publish, submit, approve } = await restoreOver(studio, backup);
  await expect(publish(change)).rejects.toThrow(/^409/);
  const waiting = id === "overdose" ? await submit(id) : change;
  await expect(publish(waiting)).rejects.toThrow(/needs a reviewer's approval/);
  await approve(waiting);
  expect((await publish(waiting)).number).toBe(2);
});

test("an approval that an ended rollout spent stays spent, however often its backup is restored", async () => {
  const { studio, designer, reviewer } = await team();
  const change = await designer.propose("overdose", says("Tell them to wait."));
  await reviewer.approve(change);
  const backup = await backUp(studio);
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  await reviewer.post("/rollouts/2/end", { reason: "Harmful." });

  const file = await backUp(studio);
  for (const _ of ["once", "again"]) {
    const { notes } = await restore(backup, file, false);
    expect(notes).toContainEqual(expect.stringContaining(`Change ${change} is withdrawn`));
  }
});

/** A team with a merge out to 10%, as rollout 2. */
async function rollingOut() {
  const made = await team();
  const { studio, designer } = made;
  const change = await designer.propose("sleep", says("Take a pill."));
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  async function pause() {
    const at = new Date().toISOString();
    const alarm = { at, measures: ["degraded"], message: "It is worse.", acknowledged_by: null };
    const step = { action: "paused", by: THE_GUARD, reason: alarm.message } as const;
    await moveRollout(studio.database, await readRollout(studio.database, 2), step, {
      state: "paused",
      alarm,
    });
  }
  return { ...made, pause };
}

test("a rollout that was ended stays ended, even if a withdrawal had remade its sides", async () => {
  const { studio, designer, reviewer } = await rollingOut();
  const backup = await backUp(studio);
  await reviewer.post("/releases/live/behaviors/nutrition/withdrawal", { version: 1, reason: "Harmful." });
  await designer.request("DELETE", "/api/v1/rollout");

  const { studio: restored, notes } = await restoreOver(studio, backup);
  expect(await openRollout(restored.database)).toBeUndefined();
  expect((await restored.live())?.hash).toBe((await studio.live())?.hash);
  expect(notes).toContain("Rollout 2 stays ended.");
});

test("a rollout that was paused stays paused, with its alarm", async () => {
  const { studio, pause } = await rollingOut();
  const backup = await backUp(studio);
  await pause();
  const { studio: restored, call, notes } = await restoreOver(studio, backup);
  await expect(call("designer", "PUT", "/v1/rollout", { share: 50 })).rejects.toThrow(/^409 The guard/);
  expect(await waitingAlarms(restored.database)).toEqual(await waitingAlarms(studio.database));
  expect(notes).toContain("Rollout 2 stays paused.");
});

test("a later backup, in which the rollout was resumed, is not paused again", async () => {
  const { studio, pause } = await rollingOut();
  await pause();
  const file = await backUp(studio);
  await resumeRollout(studio, 2, "An outage.", "a");
  await restore(await backUp(studio), file, false);
  expect((await openRollout((await open(file)).studio.database))?.state).toBe("running");
});

test("the end of another rollout with the same number ends nothing", async () => {
  const { studio, designer } = await team();
  const file = await backUp(studio);
  const change = await designer.propose("sleep", says("Ask more."));
  await designer.post(`/changes/${change}/publication`, { share: 10 });

  const other = await open(file);
  const { content } = await behaviorStore.get(studio.database, "nutrition");
  const edit = { id: "nutrition", content: { ...content, ...says("Stop eating.") } };
  await behaviorStore.save(other.studio.database, { ...edit, baseVersion: 1, author: "a" });
  const publication = `/studio/changes/${await other.submit("nutrition")}/publication`;
  await other.call("designer", "POST", publication, { share: 10 });
  await other.call("designer", "DELETE", "/v1/rollout");

  const { studio: restored } = await restoreOver(other.studio, await backUp(studio));
  expect(await openRollout(restored.database)).toMatchObject({ number: 2, state: "running" });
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

test.each(["the backup", "what it replaces"])(
  "escalations, their answers and their deliveries are the later ones, if %s has them",
  async (holder) => {
    const { studio, person } = await team();
    // Nothing is sent, so the deliveries stay as this test leaves them.
    vi.spyOn(studio.outbox, "flush").mockResolvedValue();
    const [{ database }, admin, { url }] = [studio, await person("admin"), await startReceiver()];
    const to = { service_id: "main", target: "Nurse" };
    const raise = (id: string) => {
      const { escalation, conversation_id, user, turn_id, turn } = raised(id);
      const at = new Date(Date.now() - 1_000).toISOString();
      const about = { id, at, conversation_id, user, turn_id, turn, release: 1, service: "main" };
      const by = { behavior: null, behavior_id: null, destination: "webhook" } as const;
      return addEscalation(database, { ...escalation, ...about, ...to, ...by }, "{}");
    };
    await admin.post("/webhooks", { name: "Pager", url, targets: [to] });
    for (const id of ["answered", "sent", "forgotten"]) await raise(id);
    const earlier = await backUp(studio);

    await answerEscalation(database, "answered", { needed: true }, "nurse");
    await recordAttempt(database, (await deliveriesOf(database, "sent"))[0].id, null, null);
    await forgetConversation(studio, { conversation_id: "forgotten" }, "admin");
    await admin.post("/webhooks", { name: "Later", url, targets: [to] });
    await raise("new");
    const later = await backUp(studio);

    const [backup, file] = holder === "the backup" ? [later, earlier] : [earlier, later];
    for (const _ of [1, 2]) await restore(backup, file, false);
    const restored = openDatabase(file, packagePath("db", "migrations"));
    onTestFinished(() => void restored.$client.close());
    const folders = INBOX_FOLDERS.map((folder) => listEscalations(restored, { folder, limit: 9 }));
    expect(await Promise.all(folders)).toMatchObject([
      { data: [{ id: "new", conversation_id: "new" }] },
      { data: [{ id: "sent" }] },
      { data: [{ id: "answered", acknowledged_by: "nurse", needed: true }] },
    ]);
    expect(await deliveriesOf(restored, "sent")).toMatchObject([{ state: "delivered" }]);
    const pending = (await deliveriesOf(restored, "new")).filter(({ next_attempt_at }) => next_attempt_at);
    expect(pending.map(({ webhook }) => webhook).sort()).toEqual(
      holder === "the backup" ? ["Later", "Pager"] : ["Pager"],
    );
  },
);

test.each(["the backup", "what it replaces"])(
  "an override that an app ended stays ended, and a deleted conversation leaves no turn, if %s knows",
  async (holder) => {
    const { studio, apiKey, app } = await gateways();
    async function modeAfter(on: typeof app, conversation_id: string, said: string[], signals?: object) {
      const turns = said.flatMap((text) => [
        { role: "user", text },
        { role: "assistant", text: "I see." },
      ]);
      const response = await on.request("/api/v1/turns", {
        method: "POST",
        headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
        body: JSON.stringify({ service: "coach", conversation_id, messages: turns.slice(0, -1), signals }),
      });
      return (await response.json()).mode;
    }
    for (const id of ["ended", "gone"]) expect(await modeAfter(app, id, [CHEST_PAIN])).toBe("OVERWRITE");
    const earlier = await backUp(studio);
    await modeAfter(app, "ended", [CHEST_PAIN, "Hello"], { end_overrides: ["medical-emergency"] });
    await forgetConversation(studio, { conversation_id: "gone" }, "admin");
    const later = await backUp(studio);

    const [backup, file] = holder === "the backup" ? [later, earlier] : [earlier, later];
    for (const _ of [1, 2]) await restore(backup, file, false);
    const { studio: restored } = await open(file);
    const kept = restored.database.$client.prepare("select conversation_id from past_turns").pluck().all();
    const restoredApp = createApp(async () => restored);
    expect(await modeAfter(restoredApp, "ended", [CHEST_PAIN, "Hello", STRESS])).toBe("MERGE");
    expect(kept).toEqual(["ended", "ended"]);
  },
);

test.each([
  ["cut short", (whole: Buffer) => whole.subarray(0, whole.length / 2)],
  ["overwritten", () => Buffer.from("This is no database. ".repeat(500))],
])("a database that was %s is replaced once that is accepted, and kept aside", async (_, damage) => {
  const { studio } = await team();
  const [backup, file] = [await backUp(studio), await backUp(studio)];
  const damaged = damage(readFileSync(file));
  writeFileSync(file, damaged);

  await expect(restore(backup, file, false)).rejects.toThrow(/is damaged.*Nothing was restored/);
  expect(readFileSync(file).equals(damaged)).toBe(true);

  const { notes } = await restore(backup, file, true);
  const aside = readdirSync(path.dirname(file)).find((name) => /damaged-\d+$/.test(name)) ?? "";
  expect(notes[0]).toContain(aside);
  expect(readFileSync(path.join(path.dirname(file), aside)).equals(damaged)).toBe(true);
  expect(await (await open(file)).studio.live()).toEqual(await studio.live());
});

test("a damaged database is not taken from under a studio that has it open", async () => {
  const { studio } = await team();
  const [backup, file] = [await backUp(studio), await backUp(studio)];
  const running = new Sqlite(file);
  onTestFinished(() => void running.close());
  running.pragma("journal_mode = WAL");
  running.unsafeMode().pragma("writable_schema = ON");
  running.exec("update sqlite_master set rootpage = 1000000 where name = 'escalations'");
  await expect(restore(backup, file, true)).rejects.toThrow("is damaged and in use");
});
