import { expect, onTestFinished, test } from "vitest";
import { markAsSample } from "@/db/installation-store";
import type { DecisionRecord } from "@/lib/domain/decision";
import { liveServiceOf, verifyBundle } from "@/lib/formats/signed-bundle";
import { place, sideFor } from "@/lib/runtime/split";
import { verifyAudit } from "@/lib/shipping/audit/verify";
import { sampleDecision, sampleScore } from "@/testing/sample-decision";
import { answer, refuse, startScriptedServer } from "@/testing/scripted-server";
import { startReceiver } from "@/testing/test-receiver";
import { CHEST_PAIN, reviewTeams } from "@/testing/test-review";
import { checkGuard } from "./guard";
import type { RolloutPage } from "./steer";

const team = reviewTeams();
const says = (instruction: string) => ({ action: { instruction } });
const IDS = Array.from({ length: 400 }, (_, at) => `talk-${at}`);

/** A team that has published this edit as release 2, to a half unless `reach` says otherwise. */
async function rollingOut(
  reach: object = {},
  path = "sleep",
  fields: object = says("Ask about their evenings."),
) {
  const made = await team();
  const { studio, designer, reviewer, person } = made;
  const [admin, runtime] = [await person("admin"), await person("runtime")];
  const v1 = (caller: typeof admin) => async (method: string, route: string, body?: object) => {
    const response = await caller.request(method, `/api/v1${route}`, body);
    const given = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${given.detail}`);
    return given;
  };
  const [api, app] = [v1(designer), v1(runtime)];
  const change = await designer.propose(path, fields);
  if ((await designer.page(change)).status !== "ready") await reviewer.approve(change);
  const page = (): Promise<RolloutPage> => designer.get("/rollouts/2");
  const turn = (more: object = {}) =>
    app("POST", "/turns", { service: "main", messages: [{ role: "user", text: "I cannot sleep" }], ...more });

  /** One turn of each conversation, as a replica would report it. */
  async function report(ids: string[], fieldsOf: (side: string) => Partial<DecisionRecord> = () => ({})) {
    const rollout = await page();
    const decisions = ids.map((conversation_id) => {
      const { side, placement } = place(rollout, { conversation_id });
      const placed = { release: rollout[side], rollout: placement && { ...placement, escalated: false } };
      return sampleDecision({ service_id: "main", conversation_id, ...placed, ...fieldsOf(side) });
    });
    for (const part of [decisions.slice(0, 200), decisions.slice(200)])
      await app("POST", "/replicas/decisions", { decisions: part, dropped: 0 });
    return decisions;
  }
  const harm = (ids = IDS) => report(ids, (side) => ({ degraded: side === "newer" ? "timeout" : null }));
  const idOn = async (side: string) => {
    const rollout = await page();
    return IDS.find((conversation_id) => place(rollout, { conversation_id }).side === side);
  };
  async function measured(name: string) {
    await studio.recorder.flush();
    const row = (await page()).results.measures.find(({ measure }) => measure === name);
    return [row?.older.conversations, row?.newer.conversations];
  }
  await api("POST", `/changes/${change}/publication`, { share: 50, ...reach });
  return { ...made, admin, api, app, page, turn, report, harm, idOn, measured };
}

test("a share keeps its conversations as it grows, and the hash stays as released", () => {
  const newerAt = (share: number) =>
    IDS.filter(
      (conversation_id) => place({ number: 2, share, audience: null }, { conversation_id }).side === "newer",
    );
  expect(newerAt(10).length).toBeCloseTo(40, -1.5);
  expect(newerAt(50)).toEqual(expect.arrayContaining(newerAt(10)));
  // The first 24 digits of: printf '2 talk-0' | sha256sum
  expect(
    place({ number: 2, share: 10, audience: null }, { conversation_id: "talk-0" }).placement?.conversation,
  ).toBe("abde5f81fa2abd9f731a2dea");
});

test("the studio and a bundle split alike, and each turn and decision names its release", async () => {
  const { studio, api, app, turn, idOn, page } = await rollingOut();
  const bundled = liveServiceOf(verifyBundle(await app("GET", "/bundles/main"), "The bundle"));
  for (const [side, release] of Object.entries({ older: 1, newer: 2 })) {
    const conversation_id = await idOn(side);
    const answer = await turn({ conversation_id });
    expect(answer.release.number).toBe(release);
    expect(answer.prompt.includes("Ask about their evenings.")).toBe(side === "newer");
    expect(sideFor(bundled, { conversation_id }).release).toEqual(answer.release);
    await studio.recorder.flush();
    const { data } = await api("GET", `/decisions?conversation_id=${conversation_id}`);
    expect(data).toMatchObject([{ release, rollout: { number: 2, side } }]);
  }
  expect((await turn()).release.number).toBe(1);
  await studio.recorder.flush();
  expect((await page()).results).toMatchObject({ conversations: { older: 1, newer: 1 }, turns_left_out: 1 });
});

test("a replica hears of each step, and one that cannot split runs the older release", async () => {
  const { admin, api, app } = await rollingOut({ share: 10 });
  const about = { name: "r", version: "1", poll_seconds: 5, problem: null };
  const poll = async (id: string, running: object) =>
    (await app("POST", "/replicas/poll", { ...about, id, ...running })).bundles;
  const [{ release, behaviors, rollout }] = await poll("old", { release: null });
  expect([release.number, rollout.newer.release.number]).toEqual([1, 2]);
  expect(JSON.stringify(behaviors)).not.toContain("Ask about their evenings.");
  expect(await poll("old", { release })).toBeNull();
  expect(await poll("new", { release, rollout: null })).toHaveLength(1);
  const running = { release, rollout: { newer: 2, share: 10 } };
  expect(await poll("new", running)).toBeNull();
  const { replicas } = await admin.get("/connect");
  expect(Object.fromEntries(replicas.map(({ id, state }) => [id, state]))).toEqual({
    old: "behind",
    new: "current",
  });

  await api("PUT", "/rollout", { share: 50 });
  expect((await poll("new", running))[0].rollout.split.share).toBe(50);
  await api("PUT", "/rollout", { share: 100 });
  const [completed] = await poll("old", { release });
  expect([completed.release.number, completed.rollout]).toEqual([2, undefined]);
});

test("an audience is chosen by a field of the user model", async () => {
  const audience = { field: "plan.region", values: ["Canada"] };
  const { turn, page } = await rollingOut({ share: 100, audience });
  const releaseOf = async (region: string) =>
    (await turn({ user_model: { plan: { region } } })).release.number;
  expect([await releaseOf("canada"), await releaseOf("Peru"), (await turn()).release.number]).toEqual([
    2, 1, 1,
  ]);
  expect((await page()).results.is_randomized).toBe(false);
  const outsiders = IDS.map((conversation_id) =>
    place({ number: 2, share: 99, audience }, { conversation_id }),
  );
  expect(new Set(outsiders.map((one) => JSON.stringify(one)))).toEqual(new Set(['{"side":"older"}']));
});

test("a rollout passes the same gate, and refuses what cannot be split", async () => {
  const { studio, designer, reviewer } = await team();
  const publish = (change: number, reach: object) => designer.post(`/changes/${change}/publication`, reach);
  const change = await designer.propose("chest-pain", CHEST_PAIN);
  await expect(publish(change, { share: 1 })).rejects.toThrow(/^409 .*needs a reviewer's approval/);
  await reviewer.approve(change);
  for (const share of [0, 101, 2.5, "10"])
    await expect(publish(change, { share })).rejects.toThrow(/^400 share: /);
  await expect(publish(change, { share: 5, guard: { measures: ["joy"] } })).rejects.toThrow(
    /^400 guard.*outcome:NAME/,
  );
  await expect(publish(change, { audience: { field: "tier", values: ["premium"] } })).rejects.toThrow(
    /What a user pays/,
  );
  const added = await designer.propose("services/other", { identity: "Another." });
  await expect(publish(added, { share: 10 })).rejects.toThrow(/^409 .*added or archived for everyone/);
  expect((await studio.live())?.number).toBe(1);
});

test("conversations count once, with ratings and outcomes that come early, late or twice", async () => {
  const { admin, app, report, idOn, measured, page } = await rollingOut();
  const [older = "", newer = ""] = [await idOn("older"), await idOn("newer")];
  const early = crypto.randomUUID();
  await app("POST", "/feedback", { turn_id: early, rating: "helpful", outcome: "purchased" });
  await report([older], () => ({ id: early }));
  const turns = await report([newer, newer, newer], () => ({
    behaviors: [sampleScore("sleep")],
    mode: "OVERWRITE",
  }));
  await app("POST", "/replicas/decisions", { decisions: turns, dropped: 0 });
  for (const { id } of turns) await app("POST", "/feedback", { turn_id: id, rating: "unhelpful" });
  for (const _ of [1, 2]) await app("POST", "/feedback", { conversation_id: newer, outcome: "resolved" });
  await report(["elsewhere"], () => ({ service_id: "other" }));

  expect((await page()).results.conversations).toEqual({ older: 1, newer: 1 });
  for (const name of ["changed", "overrides", "unhelpful", "outcome:resolved"])
    expect(await measured(name)).toEqual([0, 1]);
  for (const name of ["helpful", "outcome:purchased"]) expect(await measured(name)).toEqual([1, 0]);
  for (const { id } of turns) await app("POST", "/feedback", { turn_id: id, rating: "helpful" });
  expect([await measured("helpful"), await measured("unhelpful")]).toEqual([
    [1, 1],
    [0, 0],
  ]);

  await expect(app("POST", "/feedback", { conversation_id: newer, rating: "helpful" })).rejects.toThrow(
    /^400 turn_id/,
  );
  await expect(app("POST", "/feedback", { turn_id: early })).rejects.toThrow(/^400 rating/);
  await expect(app("POST", "/feedback", { turn_id: early, outcome: "Order 17!" })).rejects.toThrow(
    /^400 outcome/,
  );
  await admin.request("DELETE", `/api/v1/conversations/${older}`);
  expect(await admin.get("/rollouts/outcomes")).toEqual(["resolved"]);
});

test("another publish waits for the rollout, which ends in one audited step", async () => {
  const { studio, designer, api, turn, idOn } = await rollingOut({ share: 10 });
  const conversation_id = await idOn("newer");
  const next = await designer.propose("nutrition", says("Mention lentils."));
  await expect(designer.publish(next)).rejects.toThrow(/^409 .*Complete or end that rollout first/);
  await api("PUT", "/rollout", { share: 30 });
  await expect(api("PUT", "/rollout", { share: 20 })).rejects.toThrow(/^409 .*only grows/);
  expect((await designer.get("/releases")).map(({ replaced_at }) => replaced_at)).toEqual([null, null]);

  expect(await api("DELETE", "/rollout?reason=No%20gain")).toMatchObject({ state: "ended" });
  const [ended, newer, older] = await designer.get("/releases");
  expect((await turn({ conversation_id })).release).toEqual({ number: 3, hash: older.hash });
  expect([ended.replaced_at, older.replaced_at >= newer.replaced_at]).toEqual([null, true]);
  await expect(api("GET", "/rollout")).rejects.toThrow(
    /^404 No rollout is open. The last was ended by designer/,
  );
  expect((await designer.publish(next)).number).toBe(4);
  expect(JSON.stringify(await designer.get("/audit?subject_kind=rollout"))).toMatch(
    /"ended".*No gain.*"widened".*"started"/,
  );
  expect((await verifyAudit(studio)).problems).toEqual([]);
});

test("a withdrawal reaches both sides at once, and the rollout goes on", async () => {
  const { studio, reviewer, designer, turn, idOn, page, report } = await rollingOut();
  await report(IDS.slice(0, 10));
  await reviewer.post("/releases/live/behaviors/nutrition/withdrawal", { version: 1, reason: "Harmful." });
  const { older, newer, state, results } = await page();
  expect([older, newer, state, results.conversations.older + results.conversations.newer]).toEqual([
    3,
    4,
    "running",
    10,
  ]);
  for (const [side, number] of Object.entries({ older, newer })) {
    expect((await turn({ conversation_id: await idOn(side) })).release.number).toBe(number);
    expect((await designer.get(`/releases/${number}`)).items).toMatchObject([
      { id: "nutrition", after: null },
    ]);
  }
  const live = (await designer.get("/releases")).filter(({ replaced_at }) => replaced_at === null);
  expect(live.map(({ number }) => number)).toEqual([4, 3]);
  expect((await verifyAudit(studio)).problems).toEqual([]);
});

test.each([
  ["the older side's version stands in", { substitute_version: 1 }, [1]],
  ["by default, it leaves too", {}, []],
])("withdrawing what is being compared ends the rollout: %s", async (_, choice, left) => {
  const { studio, reviewer, page } = await rollingOut();
  const release = await reviewer.post("/releases/live/behaviors/sleep/withdrawal", {
    version: 2,
    reason: "Harmful.",
    ...choice,
  });
  expect(release.exceptions.map(({ behavior }) => `${behavior.name} v${behavior.version}`)).toEqual([
    "sleep v2",
  ]);
  expect(
    (await studio.live())?.behaviors.filter(({ id }) => id === "sleep").map(({ version }) => version),
  ).toEqual(left);
  expect((await page()).state).toBe("ended");
});

test("when a safeguard's new version is withdrawn, nobody loses the one on the older side", async () => {
  const { studio, designer, reviewer, ship } = await team();
  await ship("chest-pain", CHEST_PAIN);
  const change = await designer.propose("chest-pain", { description: "Reworded" });
  await reviewer.approve(change);
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  await reviewer.post("/releases/live/behaviors/chest-pain/withdrawal", { version: 2, reason: "Harmful." });
  expect((await studio.live())?.behaviors).toContainEqual(
    expect.objectContaining({ id: "chest-pain", version: 1 }),
  );
});

test("a behavior that runs only on the older side can be withdrawn", async () => {
  const { reviewer, turn } = await rollingOut({}, "sleep", { is_archived: true });
  expect((await turn()).behaviors).toEqual(["sleep"]);
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", { version: 1, reason: "Harmful." });
  expect((await turn()).behaviors).toEqual([]);
});

test("a rollback reaches both sides, even while the guard has paused the rollout", async () => {
  const { reviewer, turn, idOn, harm, page } = await rollingOut();
  const ids = [await idOn("older"), await idOn("newer")];
  await harm();
  expect((await page()).state).toBe("paused");
  await reviewer.post("/releases/1/rollback", { live: 2, reason: "Harmful." });
  for (const conversation_id of ids) expect((await turn({ conversation_id })).release.number).toBe(3);
  expect((await page()).state).toBe("ended");
});

test("what a rollback takes from the older side needs approval under another name too", async () => {
  const { designer, reviewer, api, heldFor } = await rollingOut();
  await api("PUT", "/rollout", { share: 100 });
  const change = await designer.propose("sleep", says("Ask more."));
  await api("POST", `/changes/${change}/publication`, { share: 10 });
  await reviewer.post("/releases/1/rollback", { live: 3, reason: "Harmful." });
  expect(await heldFor("nutrition", says("Ask about their evenings."))).toContain("was_rolled_back");
});

test("it takes a reviewer and a reason to end a rollout that adds a safeguard", async () => {
  const { api, reviewer, page } = await rollingOut({}, "chest-pain", CHEST_PAIN);
  await expect(api("DELETE", "/rollout?reason=Misfires")).rejects.toThrow(/^403 .*the safeguard chest-pain/);
  expect((await reviewer.request("DELETE", "/api/v1/rollout")).status).toBe(400);
  await reviewer.request("DELETE", "/api/v1/rollout?reason=Misfires");
  expect((await page()).state).toBe("ended");
});

test("the Connect page names a withdrawal that only a replica's newer side has missed", async () => {
  const { studio, designer, reviewer, person } = await team();
  const [admin, runtime] = [await person("admin"), await person("runtime")];
  await designer.save("sleep", says("Ask more."));
  await designer.save("nutrition", says("Mention lentils."));
  await designer.post(`/changes/${await designer.submit("sleep", "nutrition")}/publication`, { share: 10 });
  const withdrawal = { version: 2, substitute_version: 1, reason: "Harmful." };
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", withdrawal);
  await runtime.request("POST", "/api/v1/replicas/poll", {
    ...{ id: "r", name: "r", version: "1", poll_seconds: 5, problem: null },
    release: { number: 1, hash: (await studio.release(1)).hash },
    rollout: { newer: 2, share: 10 },
  });
  expect((await admin.get("/connect")).replicas).toMatchObject([{ state: "behind", withdrawn: ["sleep"] }]);
});

test("turns outside a sample are not called left out, and another service's rating does not count", async () => {
  const { app, report, idOn, measured, page } = await rollingOut();
  const newer = (await idOn("newer")) ?? "";
  await report([newer]);
  const [{ id }] = await report([newer], () => ({ service_id: "other" }));
  await app("POST", "/feedback", { turn_id: id, rating: "unhelpful" });
  expect(await measured("unhelpful")).toEqual([0, 0]);
  await report(["undrawn"], () => ({ rollout: null }));
  await report(["unplaced"], () => ({ rollout: undefined, weight: 10 }));
  expect((await page()).results.turns_left_out).toBe(10);
});

test("the guard stops the widening and tells people, until a person resumes it", async () => {
  const { studio, admin, designer, api, harm, page } = await rollingOut();
  const receiver = await startReceiver();
  await admin.post("/webhooks", { name: "Chat", url: receiver.url, events: ["rollout.alarm"] });
  await harm();
  for (const share of [60, 100])
    await expect(api("PUT", "/rollout", { share })).rejects.toThrow(/^409 The guard has paused/);
  const message = "The newer release is clearly worse on degraded turns (100% against 0%).";
  expect(await designer.get("/inbox/alarms")).toMatchObject([{ number: 2, state: "paused", message }]);
  expect(await designer.get("/inbox/count")).toEqual({ waiting: 1 });
  await studio.outbox.flush();
  await expect
    .poll(() => receiver.received.map(({ body }) => JSON.parse(body)))
    .toMatchObject([
      {
        type: "rollout.alarm",
        data: { rollout: 2, action: "paused", reason: message, measures: ["degraded"] },
      },
    ]);
  await designer.post("/inbox/alarms/2/answer");
  expect([await designer.get("/inbox/count"), (await page()).state]).toEqual([{ waiting: 0 }, "paused"]);

  await designer.post("/rollouts/2/resumption", { reason: "The model's outage is over." });
  expect(await api("PUT", "/rollout", { share: 60 })).toMatchObject({
    state: "running",
    results: { verdict: "worse" },
  });
});

test("by default the guard sees a reply model that fails on the newer side", async () => {
  const { studio, person, page } = await rollingOut({}, "services/main", { live: { reply_model: "typo" } });
  const upstream = await startScriptedServer(({ body }) =>
    body.model === "typo" ? refuse(404, "No such model.") : answer("I see."),
  );
  onTestFinished(() => upstream.close());
  const chat = { chat_base_url: upstream.baseUrl, chat_model: "scripted", selector: "local" } as const;
  await studio.models.apply({ ...studio.models.settings, ...chat });
  const runtime = await person("runtime");
  for (const conversation_id of IDS.slice(0, 60)) {
    const messages = [{ role: "user", content: "Hello" }];
    await runtime.request("POST", "/v1/chat/completions", {
      model: "main",
      messages,
      studio: { conversation_id },
    });
  }
  await studio.recorder.flush();
  await checkGuard(studio);
  expect(await page()).toMatchObject({ state: "paused", alarm: { measures: ["degraded"] } });
});

test("the guard ends a rollout where the author asked for that", async () => {
  const { studio, designer, harm, page } = await rollingOut({ guard: { ends: true } });
  await harm();
  expect((await page()).steps.at(-1)).toMatchObject({ action: "ended", by: "the guard" });
  expect((await studio.live())?.hash).toBe((await studio.release(1)).hash);
  expect(await designer.get("/inbox/alarms")).toMatchObject([{ state: "ended" }]);
});

test.each([
  ["chest-pain", CHEST_PAIN, "the safeguard chest-pain on main"],
  ["overdose", says("Tell them to call 911 now."), "the new version of the safeguard overdose"],
])(
  "the guard never takes %s back, and the reviewer sees what the older side lacks",
  async (path, fields, lacks) => {
    const { studio, reviewer, harm } = await rollingOut({ guard: { ends: true } }, path, fields);
    await harm();
    expect(await reviewer.get("/rollouts/2")).toMatchObject({
      state: "paused",
      alarm: { message: expect.stringContaining("would take a safeguard back") },
      safeguards_gained: [lacks],
    });
    expect((await studio.live())?.number).toBe(2);
  },
);

test("only the sample has simulated traffic, which is labelled, and never mixed with real", async () => {
  const { studio, person, api, report, page } = await rollingOut({ share: 10 });
  const viewer = await person("viewer");
  const simulate = (reaction: string) => viewer.post("/rollouts/simulation", { reaction });
  await expect(simulate("same")).rejects.toThrow(/^404/);
  await markAsSample(studio.database);
  await report(IDS.slice(0, 3));
  await simulate("same");
  await report(IDS.slice(3, 6));
  const { simulated, results } = await page();
  expect([simulated, results.verdict, results.conversations.older + results.conversations.newer]).toEqual([
    true,
    "too_early",
    2_000,
  ]);
  expect((await api("GET", "/decisions")).data).toHaveLength(6);
  for (const _ of [1, 2]) await simulate("worse");
  expect((await page()).alarm?.message).toMatch(/^On simulated traffic, .* unhelpful ratings/);
});
