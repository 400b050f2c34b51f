import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import OpenAI from "openai";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { addPerson } from "@/db/account-store";
import { expired } from "@/db/copies";
import { countEscalations, deleteEscalationsOf, expireEscalations } from "@/db/escalation-store";
import { createKey } from "@/lib/accounts/keys";
import { personAt } from "@/lib/accounts/passwords";
import type { Destination } from "@/lib/domain/service";
import { createApp } from "@/lib/http/app";
import { studioRecipient } from "@/lib/runtime/reporting/recipients";
import { linkToStudio } from "@/lib/runtime/studio-link";
import type { Studio } from "@/lib/studio/studio";
import { raised } from "@/testing/sample-escalation";
import { refuse, type Script, send, startScriptedServer } from "@/testing/scripted-server";
import { serveApp } from "@/testing/test-gateway";
import { startReceiver } from "@/testing/test-receiver";
import { OVERDOSE_MESSAGE, reviewTeams } from "@/testing/test-review";

const start = reviewTeams();
const NURSE = { service_id: "main", target: "Nurse" };
const SAID = `${OVERDOSE_MESSAGE}, in Zanzibar`;
const FINDING = "Prescribed zopiclone in May";
const CLAIM = "You may say that it was sent";

/** The studio on a port, with a runtime key. */
async function served(studio: Studio, alter = (request: Request) => request) {
  const owner = await addPerson(
    studio.database,
    { email: "ops@example.com", role: "admin", name: "Ops" },
    "test",
  );
  const key = await createKey(studio.database, { name: "app", role: "runtime", owner }, "test");
  const app = createApp(async () => studio);
  return { key, ...(await serveApp({ fetch: (request) => app.fetch(alter(request)) })) };
}

/** A live release in which `overdose` escalates to the nurse, and a webhook that is set for her. */
async function escalating(destination: Destination, live = {}) {
  const team = await start();
  const { designer, reviewer, studio } = team;
  const [admin, runtime, receiver] = [
    await team.person("admin"),
    await team.person("runtime"),
    await startReceiver(),
  ];
  const webhook = await admin.post("/webhooks", { name: "Pager", url: receiver.url, targets: [NURSE] });
  await designer.save("services/main", { escalation_targets: [{ name: "Nurse", destination }], live });
  const action = { ...(await team.live("overdose"))?.content.action, escalate_to: "Nurse" };
  await designer.save("behaviors/overdose", { action });
  const change = await designer.submit("services/main", "behaviors/overdose");
  await reviewer.approve(change);
  await designer.publish(change);

  async function turn(conversation_id = "c1") {
    const messages = [{ role: "user", text: SAID }];
    const response = await runtime.request("POST", "/api/v1/turns", {
      service: "main",
      messages,
      conversation_id,
      signals: { results: [{ text: FINDING, source: "chart", confidence: 1 }] },
    });
    expect(response.status).toBe(200);
    return response.json();
  }
  const folder = async (name: string) => (await reviewer.get(`/inbox?folder=${name}`)).data;
  const stored = () => studio.database.$client.serialize().toString("latin1");
  const holdsText = () => [SAID, FINDING].some((text) => stored().includes(text));
  return {
    ...team,
    holdsText,
    admin,
    receiver,
    webhook,
    turn,
    folder,
    counts: () => countEscalations(studio.database),
  };
}

test("the inbox gets the summary once, and a person acknowledges and marks it", async () => {
  const { studio, turn, folder, reviewer, designer, admin, person, receiver, counts } = await escalating(
    "inbox",
    { keep_text: true },
  );
  expect([(await turn()).prompt, (await turn()).prompt]).toEqual(
    Array(2).fill(expect.stringContaining(CLAIM)),
  );
  expect(await reviewer.get("/inbox/count")).toEqual({ waiting: 1 });
  const entry = `/inbox/entries/${(await folder("waiting"))[0].id}`;
  await expect((await person("viewer")).get(entry)).rejects.toThrow(/^403/);

  await reviewer.post(`${entry}/answer`);
  await designer.post(`${entry}/answer`, { needed: false });
  expect(await reviewer.get(entry)).toMatchObject({
    ...{ target: "Nurse", conversation_id: "c1", acknowledged_by: "reviewer@example.com", needed: false },
    summary: { messages: [{ text: SAID }] },
  });
  expect([await folder("waiting"), receiver.received]).toEqual([[], []]);
  await turn("c2");
  expect(await counts()).toEqual([
    {
      service_id: "main",
      behavior_id: "overdose",
      raised: 2,
      delivered: 2,
      acknowledged: 1,
      needed: 0,
      not_needed: 1,
    },
  ]);
  expect(await countEscalations(studio.database, { to: "2000" })).toEqual([]);
  expect(JSON.stringify(await admin.get("/audit"))).not.toContain("swallowed all");
  expect(
    await deleteEscalationsOf(studio.database, { conversation_id: "c1", traffics: ["live"] }, "admin"),
  ).toBe(1);
  await expect(reviewer.get(entry)).rejects.toThrow(/^404/);
});

test("a hand-off by webhook is claimed only once the receiver has accepted it", async () => {
  const { turn, folder, receiver, webhook, admin } = await escalating("webhook", { keep_text: true });
  for (const { prompt } of await Promise.all([turn(), turn()])) expect(prompt).toContain(CLAIM);
  expect(receiver.received).toHaveLength(1);
  const [{ body, headers }] = receiver.received;
  expect(new Webhook(webhook.secret).verify(body, headers)).toMatchObject({
    type: "escalation.raised",
    data: { target: "Nurse", conversation_id: "c1", summary: { messages: [{ text: SAID }] } },
  });
  expect(await folder("waiting")).toEqual([]);

  receiver.status = 503;
  expect((await turn("c2")).prompt).toContain("nobody has been reached");
  const [failed] = await folder("waiting");
  const { deliveries } = await admin.get(`/inbox/entries/${failed.id}`);
  expect(deliveries).toMatchObject([{ webhook: "Pager", problem: "The receiver answered 503." }]);
  receiver.status = 200;
  await admin.post(`/webhooks/deliveries/${deliveries[0].id}/retry`);
  expect(await folder("sent")).toHaveLength(2);

  receiver.status = null;
  expect((await turn("c3")).prompt).not.toContain(CLAIM);
});

test("a service that keeps no text hands off the cause alone, to the inbox and to a webhook", async () => {
  const { turn, folder, reviewer, receiver, holdsText } = await escalating("webhook");
  receiver.status = 503;
  await turn();
  const handOff = {
    conversation_id: "c1",
    cause: { code: "behavior_started", behavior: "overdose" },
    summary: {
      reason: expect.stringContaining("overdose"),
      messages: [],
      findings: [{ text: "", source: "chart" }],
    },
  };
  expect(await reviewer.get(`/inbox/entries/${(await folder("waiting"))[0].id}`)).toMatchObject(handOff);
  expect(JSON.parse(receiver.received[0].body).data).toMatchObject(handOff);
  expect(holdsText()).toBe(false);
});

test("past the retention period the text is gone, and only one that still waits names its conversation", async () => {
  const { studio, turn, folder, reviewer, receiver, counts, holdsText } = await escalating("webhook", {
    keep_text: true,
  });
  await turn("sent");
  receiver.status = 410;
  for (const conversation of ["waiting", "answered"]) await turn(conversation);
  await reviewer.post(`/inbox/entries/${(await folder("waiting"))[0].id}/answer`, { needed: true });
  await studio.recorder.flush();
  await studio.recorder.prune();
  expect(holdsText()).toBe(true);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  await studio.recorder.prune();
  vi.useRealTimers();
  expect(holdsText()).toBe(false);
  expect(await Promise.all(["waiting", "sent", "acknowledged"].map(folder))).toMatchObject([
    [{ conversation_id: "waiting", cause: { behavior: "overdose" } }],
    [{ conversation_id: null }],
    [{ conversation_id: null }],
  ]);
  expect(await counts()).toMatchObject([{ raised: 3, needed: 1 }]);
});

test("the playground, the safety suite and shadow mode deliver nothing", async () => {
  for (const shadow of [false, true]) {
    const { studio, talk, turn, designer, receiver, counts } = await escalating("webhook", { shadow });
    await talk("trial", OVERDOSE_MESSAGE);
    const { application } = await designer.get("/conversations/trial/turns/1/trace");
    expect(application.escalations).toMatchObject([{ target: "Nurse" }]);
    if (shadow) expect((await turn()).trace.application.escalations).toHaveLength(1);
    await studio.outbox.flush();
    expect([await counts(), receiver.received]).toEqual([[], []]);
  }
});

test("a target with no destination blocks publishing, and a live one keeps its webhook", async () => {
  const { designer, reviewer, person, ship } = await start();
  const [admin, { url }] = [await person("admin"), await startReceiver()];
  const change = await designer.propose("services/main", { escalation_targets: [{ name: "Nurse" }] });
  await reviewer.approve(change);
  await expect(designer.publish(change)).rejects.toThrow(/"Nurse" of main has no destination/);
  await designer.save("services/main", { escalation_targets: [{ name: "Nurse", destination: "webhook" }] });
  await reviewer.approve(change);
  await expect(designer.publish(change)).rejects.toThrow(/none is set for it/);
  const { id } = await admin.post("/webhooks", { name: "Pager", url, targets: [NURSE] });
  await designer.publish(change);

  await expect(admin.call("PUT", `/webhooks/${id}`, { name: "Pager" })).rejects.toThrow(/^409 .*"Nurse"/);
  await expect(admin.call("DELETE", `/webhooks/${id}`)).rejects.toThrow(/^409/);
  await ship("services/main", { escalation_targets: [{ name: "Nurse", destination: "inbox" }] });
  await admin.call("DELETE", `/webhooks/${id}`);
});

test("webhooks announce the review, and never show their address or secret again", async () => {
  const { studio, designer, person, ship } = await start();
  const [admin, receiver] = [await person("admin"), await startReceiver()];
  const events = ["change.submitted", "change.reviewed", "release.published"];
  const fields = { name: "Chat", url: receiver.url, events };
  await expect(designer.post("/webhooks", fields)).rejects.toThrow(/^403/);
  await expect(admin.post("/webhooks", { ...fields, url: "no address" })).rejects.toThrow(/^400 url: must/);
  const { id } = await admin.post("/webhooks", fields);
  await expect(admin.post("/webhooks", fields)).rejects.toThrow(/^409/);
  await admin.call("PUT", `/webhooks/${id}`, { name: "Team chat", events });
  const { secret } = await admin.post(`/webhooks/${id}/secret`);
  expect(await admin.post(`/webhooks/${id}/test`)).toEqual({ problem: null });

  await ship("services/main", { identity: "A coach." });
  await studio.outbox.flush();
  await expect.poll(() => receiver.received).toHaveLength(4);
  expect(receiver.received.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toEqual(
    expect.arrayContaining([...events, "webhook.test"].map((type) => expect.objectContaining({ type }))),
  );
  expect(JSON.stringify(receiver.received)).not.toContain("I read it.");
  const shown = [await admin.get("/webhooks"), await admin.get("/audit"), await studio.live()];
  expect(JSON.stringify(shown)).not.toMatch(/whsec_|token-in-address|127\.0\.0\.1/);
});

test("a replica delivers through the studio by its own release", async () => {
  const { studio, turn, folder, ship, receiver } = await escalating("inbox");
  const { release, trace } = await turn();
  await ship("services/main", { escalation_targets: [{ name: "Nurse", destination: "webhook" }] });
  const [{ delivered: _, ...escalation }] = trace.application.escalations;
  const raised = {
    service: { id: "main", name: "main" },
    release,
    conversation_id: null,
    turn: 1,
    escalation,
  };

  const app = createApp(async () => studio);
  const { url } = await serveApp(app);
  const owner = await personAt(studio.database, "admin@example.com");
  const key = await createKey(studio.database, { name: "replica", role: "runtime", owner }, owner.email);
  const relay = studioRecipient(linkToStudio(url, key));
  expect(await relay({ id: "first", at: new Date().toISOString(), ...raised })).toBe(true);
  expect(await folder("waiting")).toMatchObject([{ id: "first" }, {}]);
  expect(receiver.received).toEqual([]);
});

async function failingWith(script: Script) {
  const { studio, ship, folder } = await escalating("inbox");
  await ship("overdose", { conduct: { fallback: "escalate" } });
  const upstream = await startScriptedServer(() => script);
  onTestFinished(() => upstream.close());
  const chat = { chat_base_url: upstream.baseUrl, chat_model: "scripted", selector: "local" } as const;
  await studio.models.apply({ ...studio.models.settings, ...chat });
  const { url, key } = await served(studio);
  const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey: key }).chat;
  const request = { model: "main", messages: [{ role: "user" as const, content: SAID }] };
  const causes = async () => (await folder("waiting")).map(({ cause }) => cause.code);
  return { upstream, completions, request, causes };
}

const TWO_USERS = ["reply_failed", "behavior_started", "reply_failed", "behavior_started"];

test("an SDK's retries of a failed turn call a person once for each cause, and another user's same words again", async () => {
  const { upstream, completions, request, causes } = await failingWith(refuse(500, "Down."));
  await expect(completions.create(request)).rejects.toMatchObject({ status: 502 });
  await expect(completions.create(request, { maxRetries: 0 })).rejects.toThrow();
  expect(upstream.requests).toHaveLength(4);
  await expect.poll(causes).toEqual(TWO_USERS);
});

test("after a filtered reply, which no SDK sends again, the same words are another user's", async () => {
  const filtered = send({ choices: [{ message: { content: "" }, finish_reason: "content_filter" }] });
  const { completions, request, causes } = await failingWith(filtered);
  for (const calls of [2, 4]) {
    await completions.create(request, { headers: { "x-stainless-retry-count": null } });
    await expect.poll(causes).toEqual(TWO_USERS.slice(0, calls));
  }
});

test("an escalation names OpenAI's user and the caller's turn, for as long as it would a conversation", async () => {
  const { studio, folder, receiver, reviewer } = await escalating("webhook");
  const { url, key } = await served(studio);
  const ask = async (route: string, fields: object) => {
    const body = JSON.stringify({ model: "main", ...fields });
    const headers = { authorization: `Bearer ${key}` };
    return (await fetch(`${url}/v1/${route}`, { method: "POST", headers, body })).headers.get(
      "x-studio-turn",
    );
  };
  const messages = [{ role: "user", content: SAID }];
  const long = `x${"😀".repeat(5_000)}`;
  const named = [
    { user: '<b>"ana"</b>', turn_id: await ask("chat/completions", { messages, user: '<b>"ana"</b>' }) },
    { user: "ben", turn_id: await ask("responses", { input: SAID, user: "ben", safety_identifier: "b" }) },
    { user: "cy", turn_id: await ask("responses", { input: SAID, safety_identifier: "cy" }) },
    { user: long.slice(0, 499), turn_id: await ask("chat/completions", { messages, user: long }) },
    { user: null, turn_id: await ask("chat/completions", { messages, user: 7 }) },
  ];
  expect(receiver.received.map(({ body }) => JSON.parse(body).data)).toMatchObject(named);
  const sent = (await folder("sent")).toReversed();
  expect(sent).toMatchObject(named);
  expect(await reviewer.get(`/inbox/entries/${sent[0].id}`)).toMatchObject(named[0]);

  const relay = studioRecipient(linkToStudio(url, key));
  const at = new Date().toISOString();
  await relay({ ...raised("relayed"), ...named[3], at });
  await relay({ ...raised("of 0.1.0"), user: undefined, turn_id: undefined, at });
  const waiting = [{ user: null, turn_id: null }, named[3]];
  expect(await folder("waiting")).toMatchObject(waiting);

  await expireEscalations(studio.database, "3000");
  expect(await folder("sent")).toMatchObject(named.map(() => ({ user: null, turn_id: null })));
  expect(await folder("waiting")).toMatchObject(waiting);
});

test("retention works on a database that was set aside before escalations named a user", async () => {
  const { studio, turn } = await escalating("webhook");
  await turn();
  const copy = drizzle(new Sqlite(studio.database.$client.serialize()));
  copy.$client.exec("alter table escalations drop user; alter table escalations drop turn_id");
  await expired("3000")(copy);
  expect(copy.$client.prepare("select conversation_id from escalations").pluck().all()).toEqual([null]);
});

test("an escalation from just before a deletion stays out, though its request was slow to arrive", async () => {
  const { studio, admin, folder } = await escalating("inbox");
  const sent = new Date(Date.now() - 3_000).toISOString();
  const { url, key } = await served(studio, (request) => {
    request.headers.set("x-studio-clock", sent);
    return request;
  });
  await admin.request("DELETE", "/api/v1/conversations/c1");
  await studioRecipient(linkToStudio(url, key))({ ...raised("slow"), conversation_id: "c1", at: sent });
  expect(await folder("waiting")).toEqual([]);
});

test.each([-3_600_000, 3_600_000])(
  "a deletion drops only the escalations from before it, with a replica's clock off by %d ms",
  async (offset) => {
    const { studio, admin, folder } = await escalating("inbox");
    const { url, key } = await served(studio, (request) => {
      const clock = Date.parse(request.headers.get("x-studio-clock")) + offset;
      request.headers.set("x-studio-clock", new Date(clock).toISOString());
      return request;
    });
    const send = (id: string, ago: number) =>
      studioRecipient(linkToStudio(url, key))({
        ...raised(id),
        conversation_id: "c1",
        at: new Date(Date.now() + offset - ago).toISOString(),
      });
    await admin.request("DELETE", "/api/v1/conversations/c1");
    await send("after", 0);
    await send("before", 60_000);
    expect(await folder("waiting")).toMatchObject([{ id: "after" }]);
  },
);
