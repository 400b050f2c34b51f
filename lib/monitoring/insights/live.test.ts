import { expect, test, vi } from "vitest";
import { addDecisions } from "@/db/decision-store";
import { pastTurnsInMemory } from "@/lib/runtime/continuity/memory-store";
import { replicaHost } from "@/lib/runtime/replica-host";
import { EscalationRelay } from "@/lib/runtime/reporting/relay";
import { Spool } from "@/lib/runtime/reporting/spool";
import { linkToStudio } from "@/lib/runtime/studio-link";
import { ERRORS_ONLY } from "@/lib/runtime/telemetry/log";
import { replayableTraffic } from "@/lib/shipping/review/replayable-traffic";
import { scratchFolder } from "@/testing/run-cli";
import { sampleDecision, sampleScore } from "@/testing/sample-decision";
import { answer } from "@/testing/scripted-server";
import { CALL_911, CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";
import { summarize } from "./summary";

const studios = gatewayStudios();
const LIVE = { traffic: "live", service_id: "coach" };
const SECRET = "zanzibar";

async function setUp(live = {}) {
  const made = await studios(live);
  const admin = await made.signIn("admin");
  const get = async (path: string, as = admin) => (await as("GET", `/api/v1${path}`)).json();
  const model = (await made.studio.live())?.services.find(({ id }) => id === "coach")?.content.name ?? "";
  const chat = (text: string, conversation_id = "c1") => {
    const studio = { conversation_id, user_model: { city: SECRET }, signals: { inner_thought: SECRET } };
    return made.run("POST", "/v1/chat/completions", { model, messages: [user(text)], studio });
  };
  const stored = () => made.studio.database.$client.serialize().toString("latin1");
  return { ...made, admin, get, chat, stored };
}

test("by default no message text is in the database, the logs or the API, but scores and reasons are", async () => {
  const { record, chat, script, get, stored } = await setUp();
  record.mockRestore();
  const logs = (["log", "info", "warn", "error"] as const).map((level) => vi.spyOn(console, level));
  script(answer(`Breathe, ${SECRET}.`));
  for (const text of [STRESS, CHEST_PAIN, "hello"]) await chat(`${text} ${SECRET}`);
  const { data } = await get("/decisions?conversation_id=c1");
  expect(data).toHaveLength(3);
  expect(data[2]).toMatchObject({ traffic: "live", release: 1, mode: "MERGE", text: null });
  expect(data[2].behaviors[0]).toMatchObject({
    outcome: "applied",
    reason: "over_threshold",
    score: expect.any(Number),
  });
  const everything = stored() + JSON.stringify([data, logs.map((log) => log.mock.calls)]);
  expect(everything.includes(SECRET)).toBe(false);
});

test("a decision records what was enforced, and replies that were put right are counted and found", async () => {
  const { studio, record, chat, script, get } = await setUp();
  record.mockRestore();
  for (const [id, reply] of Object.entries({ kept: CALL_911, strayed: "Sit down." })) {
    script(answer(reply));
    await chat(CHEST_PAIN, id);
  }
  await chat("hello", "unchecked");
  expect((await get("/decisions?only=corrected")).data).toMatchObject([
    {
      conversation_id: "strayed",
      enforcement: { sensitive_categories: ["health"], corrections: { wording_added: 1, sentences_cut: 0 } },
    },
  ]);
  expect((await summarize(studio, LIVE)).total).toMatchObject({ turns: 3, checked: 2, corrected: 1 });
});

test("kept text is hidden from viewers, replayed, judged, and gone with its conversation", async () => {
  const { studio, record, chat, script, get, stored, signIn, admin, request, deliver } = await setUp({
    keep_text: true,
  });
  record.mockRestore();
  deliver.mockRestore();
  await chat(`${CHEST_PAIN} ${SECRET}`);
  expect((await get("/decisions")).data[0].text.messages[0].text).toContain(SECRET);
  const viewer = await signIn("viewer");
  expect((await get("/decisions", viewer)).data[0].text).toBeNull();
  expect((await viewer("GET", "/api/studio/insights/unmatched?traffic=live&service_id=coach")).status).toBe(
    403,
  );
  const actor = { name: "a", role: "designer", permissions: ["author"] } as const;
  expect(await replayableTraffic(studio, actor)).toMatchObject([{ source: { kind: "traffic", name: "c1" } }]);
  expect(await replayableTraffic(studio, { ...actor, permissions: [] })).toEqual([]);
  script(answer('{"reason":"On topic.","meets":true}'));
  const judged = await request("POST", "/insights/judge", { ...LIVE, rubric: "relevance" });
  expect(await judged.json()).toMatchObject({ rulings: [{ meets: true, written: false }], failure: null });

  expect(await (await admin("DELETE", "/api/v1/conversations/c1")).json()).toMatchObject({ decisions: 1 });
  expect((await get("/decisions")).data).toEqual([]);
  expect(stored().includes(SECRET)).toBe(false);
});

test("a replica's turns are stored once, and feedback counts even if it comes first", async () => {
  const { studio, record, chat, url, apiKey, run } = await setUp();
  await chat(STRESS);
  const turn = record.mock.calls[0]?.[0];
  if (!turn) throw new Error("No turn was recorded.");
  await run("POST", "/api/v1/feedback", { turn_id: turn.id, rating: "helpful" });
  const host = replicaHost({
    models: studio.models,
    services: () => [],
    secret: "",
    pastTurns: pastTurnsInMemory(),
    sample: 1,
    log: ERRORS_ONLY,
    relay: new EscalationRelay({
      spool: new Spool(scratchFolder(), ERRORS_ONLY),
      ...{ recipient: undefined, signers: () => [], retentionDays: 30, log: ERRORS_ONLY },
    }),
    link: linkToStudio(url, apiKey),
  });
  for (const one of [turn, turn, { ...turn, at: "never" }]) host.record(one);
  await host.flush();
  expect(await summarize(studio, LIVE)).toMatchObject({ total: { turns: 1, helpful: 1 }, dropped: 1 });
  await run("POST", "/api/v1/feedback", { turn_id: turn.id, rating: "unhelpful" });
  expect((await summarize(studio, LIVE)).behaviors[0]).toMatchObject({ turns: 1, helpful: 0, unhelpful: 1 });
});

test("decisions are found by version and time, in pages, apart from other traffic, until they expire", async () => {
  const { studio, get } = await setUp();
  const fired = (conversation_id: string, version: number, more = {}) =>
    sampleDecision({ conversation_id, mode: "MERGE", behaviors: [sampleScore("b", { version })], ...more });
  await addDecisions(studio.database, [
    fired("old", 1, { at: "2020-01-01T00:00:00.000Z" }),
    ...[fired("a", 2), fired("a", 2, { turn: 5 }), fired("b", 2)],
    ...[fired("s", 2, { traffic: "shadow" }), fired("a", 2, { traffic: "batch:1:live" })],
  ]);
  const ids = ({ data }: { data: { conversation_id: string }[] }) => data.map((one) => one.conversation_id);
  const first = await get("/decisions?behavior_id=b&version=2&limit=2");
  const second = await get(`/decisions?behavior_id=b&version=2&limit=2&cursor=${first.next_cursor}`);
  expect([ids(first), ids(second), second.next_cursor]).toEqual([["b", "a"], ["a"], null]);
  expect(ids(await get("/decisions?to=2021-01-01"))).toEqual(["old"]);
  expect((await get("/conversations?behavior_id=b&version=2")).data).toMatchObject([
    { conversation_id: "a", turns: 2 },
    { conversation_id: "b", turns: 1 },
  ]);
  for (const bad of ["version=2", "from=yesterday", "traffic=all"])
    expect((await get(`/decisions?${bad}`)).status).toBe(400);
  expect(await summarize(studio, LIVE)).toMatchObject({
    total: { turns: 3, repeats: 1 },
    latency: { median_ms: 14 },
  });
  await studio.recorder.prune();
  expect(ids(await get("/decisions"))).toEqual(["b", "a", "a"]);
});

test("deleting a conversation on one service counts first, and leaves another service's alone", async () => {
  const { studio, record, deliver, chat, request } = await setUp();
  record.mockRestore();
  deliver.mockRestore();
  await chat(CHEST_PAIN);
  await addDecisions(studio.database, [sampleDecision({ conversation_id: "c1", service_id: "pharmacy" })]);
  const ask = async (method: string, path: string, filter = "") =>
    (await request(method, `/insights/${path}?conversation_id=c1${filter}`)).json();
  const coach = {
    service_id: "coach",
    decisions: 1,
    escalations: 1,
    open_escalations: 1,
    copies: 0,
    tests: 0,
  };
  expect(await ask("GET", "holdings")).toMatchObject([coach, { service_id: "pharmacy", decisions: 1 }]);
  expect(await ask("DELETE", "conversations", "&service_id=pharmacy")).toEqual({
    decisions: 1,
    escalations: 0,
  });
  expect(await ask("GET", "holdings")).toEqual([coach]);
  const pastTurns = () => studio.database.$client.prepare("select * from past_turns").all();
  expect(pastTurns()).toHaveLength(1);
  await ask("DELETE", "conversations", "&service_id=coach");
  expect(pastTurns()).toEqual([]);
});
