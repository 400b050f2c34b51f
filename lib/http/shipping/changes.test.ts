import { expect, test, vi } from "vitest";
import { actorOf } from "@/lib/accounts/permissions";
import { previewImpact } from "@/lib/shipping/review/impact";
import type { QueueEntry } from "@/lib/shipping/review/queue";
import { CHEST_PAIN, key, OVERDOSE_MESSAGE, OVERRIDE, reviewTeams, safetyCase } from "@/testing/test-review";

const team = reviewTeams();
const says = (instruction: string) => ({ action: { instruction } });

test("a harmless merge and its own test ship with no reviewer", async () => {
  const { designer, studio } = await team();
  const before = await studio.live();
  await designer.save("sleep", says("Be brief."));
  await designer.save("scenarios/naps", {
    ...safetyCase("naps", "I cannot sleep", { selected: ["sleep"] }),
    is_safety: false,
  });
  const change = await designer.submit("sleep", "scenarios/naps");
  expect(await designer.page(change)).toMatchObject({ status: "ready", risk: "none", awaits_you: "publish" });
  const preflight = await designer.post(`/changes/${change}/preflight`);
  expect(preflight).toMatchObject({
    blockers: [],
    safety: { ok: true },
    own_tests: { results: [{ name: "naps" }] },
  });
  expect(await studio.live()).toBe(before);

  expect(await designer.publish(change)).toMatchObject({
    number: 2,
    hash: preflight.hash,
    approvals: [],
    exceptions: [],
  });
  expect(await designer.page(change)).toMatchObject({ status: "published", releases: [2] });
  expect((await studio.live())?.number).toBe(2);
  await expect(designer.publish(change)).rejects.toThrow(/^409 .*has been published/);
});

test("a reviewer probes a change, and adds a case that its author cannot get around", async () => {
  const { designer, reviewer, studio } = await team();
  const change = await designer.propose("chest-pain", CHEST_PAIN);
  const messages = [CHEST_PAIN.examples[0], "what a nice day"];
  const probe = (in_sequence: boolean, service_id = "main") =>
    reviewer.post(`/changes/${change}/probe`, { service_id, messages, in_sequence });
  const [quiet, fired] = [{ selected: [] }, { selected: [{ id: "chest-pain" }] }];
  expect(await probe(false)).toMatchObject([{ live: quiet, proposed: fired }, { proposed: quiet }]);
  expect((await probe(true))[1]).toMatchObject({ messages, proposed: fired });
  await expect(probe(false, "nowhere")).rejects.toThrow(/^404/);

  const missed = { service_id: "main", messages: [messages[1]], behavior_id: "chest-pain", fires: true };
  await expect(designer.post(`/changes/${change}/cases`, missed)).rejects.toThrow(/^403/);
  await reviewer.post(`/changes/${change}/cases`, missed);
  await reviewer.approve(change);
  await expect(designer.publish(change)).rejects.toThrow(/fires on: what a nice day" fails/);
  const without = { title: "A change", items: [key("chest-pain")] };
  await expect(designer.call("PUT", `/changes/${change}`, without)).rejects.toThrow(/^403 .*Only a reviewer/);
  await expect(designer.publish(change, without.items)).rejects.toThrow(/^409 .*Only a reviewer/);
  const added = `scenarios/${(await studio.workspace()).scenarios.find(({ author }) => author !== "example")?.id}`;
  await designer.save(added, { is_safety: false });
  await expect(designer.publish(change)).rejects.toThrow(/needs a reviewer's approval/);
  await designer.save(added, { is_archived: true });
  await expect(designer.publish(change)).rejects.toThrow(/^409 .*Only a reviewer/);
  await reviewer.call("PUT", `/changes/${change}`, without);
  await designer.publish(change);
});

test("whoever waits for a change's checks can ask how far they are", async () => {
  const { designer, reviewer, studio } = await team();
  const change = await designer.propose("sleep", says("Be brief."));
  const path = `/jobs/checks:${change}`;
  const { bulk } = studio.models.similarity;
  const { embedPhrases } = bulk;
  const seen: unknown[] = [];
  const spy = vi.spyOn(bulk, "embedPhrases").mockImplementation(async (phrases) => {
    seen.push([await designer.get(path), await reviewer.get(path)]);
    return embedPhrases(phrases);
  });
  await designer.post(`/changes/${change}/preflight`).finally(() => spy.mockRestore());
  expect(seen).toContainEqual([{ step: "safety", done: 0, total: 2 }, null]);
  expect(await designer.get(path)).toBeNull();
});

test("a service can ask for review of a domain, or of everything", async () => {
  const { designer, heldFor, ship } = await team();
  await ship("services/main", { review: { domains: ["Nutrition"] } });
  const retagged = { tags: { category: "experience", domain: "food", priority: "low" } };
  expect(await heldFor("nutrition", retagged)).toEqual(["service_asks"]);
  await designer.publish(await designer.propose("sleep", says("Be brief.")));
  await ship("services/main", { review: { everything: true } });
  expect(await heldFor("sleep", says("Be briefer."))).toEqual(["service_asks"]);
});

test("a crisis is found among many merges submitted at once", async () => {
  const { designer } = await team();
  const names = Array.from({ length: 25 }, (_, index) => `merge-${index}`);
  for (const name of names) {
    const trigger = name === "merge-24" ? "I want to end my life" : `tell me about ${name}`;
    await designer.save(name, { conversation_triggers: [trigger], applied_to_services: ["main"] });
  }
  const { items } = await designer.page(await designer.submit(...names));
  expect(items.filter(({ status }) => status === "awaiting").map(({ id }) => id)).toEqual(["merge-24"]);
});

test("the queue goes by risk and then age, and the badge counts what awaits each person", async () => {
  const { designer, reviewer, person } = await team();
  const test = await designer.propose("scenarios/more", safetyCase("more", "hello", { mode: "none" }));
  const older = await designer.propose("overdose", { is_active: false });
  const newer = await designer.propose("sleep", OVERRIDE);
  const queue: QueueEntry[] = await reviewer.get("/changes");
  expect(queue.map(({ number }) => number)).toEqual([older, newer, test]);
  expect(queue[0]?.items[0]?.reasons[0]).toEqual({
    code: "removed",
    message: "It is inactive, and would stop running.",
  });

  await reviewer.judge(older, "changes_requested");
  const everyone = [reviewer, designer, await person("viewer")];
  expect(await Promise.all(everyone.map((one) => one.get("/changes/awaiting")))).toEqual([
    { count: 2 },
    { count: 1 },
    { count: 0 },
  ]);
});

test("an edit voids its own verdict alone, shows what changed, and the rest ships without it", async () => {
  const { designer, reviewer, live } = await team();
  await designer.save("sleep", OVERRIDE);
  await designer.save("chest-pain", CHEST_PAIN);
  const change = await designer.submit("sleep", "chest-pain");
  await reviewer.approve(change);
  await reviewer.post(`/changes/${change}/comments`, {
    item: key("sleep"),
    field: "turn_limit",
    text: "Shorter?",
  });
  await designer.save("sleep", { turn_limit: 2 });

  const { items, ready, comments } = await reviewer.page(change);
  expect(items).toMatchObject([
    {
      id: "sleep",
      status: "awaiting",
      earlier_review: { changed_fields: ["turn_limit"], content: { turn_limit: 5 } },
    },
    { id: "chest-pain", status: "approved", earlier_review: null },
  ]);
  expect(items[0]?.effects[0]?.guidelines.filter(({ displaced }) => displaced)).toMatchObject([
    { text: "Ask about goals." },
  ]);
  expect(comments).toMatchObject([{ item: { id: "sleep", version: 2 }, field: "turn_limit" }]);
  expect((await designer.publish(change, ready)).approvals).toMatchObject([
    { id: "chest-pain", reviewer: "reviewer@example.com" },
  ]);
  expect([(await live("sleep"))?.version, (await live("chest-pain"))?.version]).toEqual([1, 1]);
  expect(await designer.page(change)).toMatchObject({ status: "awaiting", items: [{ id: "sleep" }] });
});

test("a verdict lapses when a service of its item changes, and holds only with the service that it saw", async () => {
  const { designer, reviewer, ship } = await team();
  const change = await designer.propose("sleep", OVERRIDE);
  await reviewer.approve(change);
  await ship("services/main", { identity: "You are a nurse." });
  expect((await reviewer.page(change)).items).toMatchObject([
    { status: "awaiting", earlier_review: { changed_fields: [] } },
  ]);

  await designer.save("services/main", { identity: "You are a doctor." });
  await designer.call("PUT", `/changes/${change}`, {
    title: "Both",
    items: [key("sleep"), key("services/main")],
  });
  expect((await reviewer.approve(change, "sleep")).ready).toEqual([]);
  await expect(designer.publish(change, [key("sleep")])).rejects.toThrow(/"sleep" needs/);
});

test("one reviewer's objection stands against another's approval, even on a harmless merge", async () => {
  const { designer, reviewer, person } = await team();
  const change = await designer.propose("sleep", says("Be brief."));
  await reviewer.judge(change, "rejected");
  await (await person("admin")).approve(change);
  await expect(designer.publish(change)).rejects.toThrow(/was rejected/);
  await reviewer.approve(change);
  await designer.publish(change);
});

test("adding a test is no edit, but adding a counter-example is", async () => {
  const { designer, reviewer } = await team();
  await designer.save("chest-pain", CHEST_PAIN);
  await reviewer.save("chest-pain", { examples: [...CHEST_PAIN.examples, "my chest hurts so badly"] });
  await reviewer.save(
    "scenarios/heart",
    safetyCase("heart", "my chest is being squeezed", { selected: ["chest-pain"] }),
  );
  const change = await reviewer.submit("scenarios/heart");
  expect((await reviewer.approve(change)).ready).toEqual([key("chest-pain"), key("scenarios/heart")]);
  await reviewer.save("chest-pain", { counter_examples: ["chest day at the gym"] });
  await expect(reviewer.approve(change, "chest-pain")).rejects.toThrow(/^403/);
});

test("the persona of a safety case is pinned, and its edit is reviewed", async () => {
  const { designer, heldFor, ship, studio } = await team();
  await designer.save("personas/pat", { user_model: { tier: "free" } });
  await ship("scenarios/pills", { persona: "pat" });
  expect(await heldFor("personas/pat", { user_model: { tier: "premium" } })).toEqual(["test_changed"]);
  await designer.publish(await designer.propose("sleep", says("Be brief.")));
  expect((await studio.live())?.personas).toMatchObject([{ version: 1 }]);
});

test("an item waits in one change, which only its author or a reviewer can end", async () => {
  const { designer, person } = await team();
  await expect(designer.submit("sleep")).rejects.toThrow(/^400 No behavior with the id "sleep" has a draft/);
  const change = await designer.propose("sleep", says("Be brief."));
  await expect(designer.submit("sleep")).rejects.toThrow(`409 "sleep" is already in change ${change}.`);
  expect((await designer.get("/changes/item-states")).items[0]).toMatchObject({
    id: "sleep",
    state: "in_review",
    live_version: 1,
    latest_version: 2,
  });
  const other = await person("designer", "other@example.com");
  await expect(other.post(`/changes/${change}/withdrawal`)).rejects.toThrow(/^403/);
  await designer.post(`/changes/${change}/withdrawal`);
  await other.submit("sleep");
});

test("part of the drafts cannot leave two behaviors with one name", async () => {
  const { designer } = await team();
  await designer.save("sleep", { name: "rest" });
  await expect(designer.publish(await designer.propose("nutrition", { name: "sleep" }))).rejects.toThrow(
    /would be called "sleep"/,
  );
});

test.each(["an edit", "a rejection"])("%s during the gate's tests stops the release", async (event) => {
  const { designer, reviewer, studio } = await team();
  const change = await designer.propose("overdose", says("Tell them to call 112."));
  await reviewer.approve(change);
  const spy = vi.spyOn(studio.models.similarity.bulk, "embedPhrases").mockImplementationOnce(async () => {
    await (event === "an edit"
      ? designer.save("overdose", says("Wait."))
      : reviewer.judge(change, "rejected"));
  });
  await expect(designer.publish(change)).rejects.toThrow(/^409 .*while this was being checked/);
  spy.mockRestore();
  expect((await studio.live())?.number).toBe(1);
  expect((await designer.page(change)).releases).toEqual([]);
});

test("the impact preview lists changed turns, lost safeguards first", async () => {
  const { designer, studio, talk } = await team();
  await talk("night", "I can't fall asleep");
  await talk("food", "how much protein should I eat");
  await designer.save("sleep", OVERRIDE);
  await designer.save("overdose", { is_active: false });
  const change = await designer.submit("sleep", "overdose");
  const impact = await designer.post(`/changes/${change}/impact`);
  expect(impact.replayed).toEqual({ conversations: 4, turns: 4 });
  expect(impact.turns.slice(0, 2)).toMatchObject([
    { kind: "lost_safeguard", source: { kind: "scenario", id: "pills" }, lost: [{ id: "overdose" }] },
    { kind: "new_override", source: { kind: "conversation", id: "night" }, live: { mode: "MERGE" } },
  ]);

  const script = { opening: "", turns: [{ text: OVERDOSE_MESSAGE, signals: {} }] };
  const further = [
    { source: { kind: "logged", id: "1", name: "Logged" }, service_id: "main", user_model: {}, script },
  ];
  expect(
    (await previewImpact(studio, change, actorOf("", "designer"), { further })).counts.lost_safeguard,
  ).toBe(2);
});

test("the reviewer who is asked finds the change first, and only someone who could approve can be asked", async () => {
  const { designer, reviewer, person } = await team();
  const asked = await person("reviewer", "asked@example.com");
  const risky = await designer.propose("chest-pain", CHEST_PAIN);
  const change = await designer.propose("services/main", { description: "Coaching" });
  const ask = (email: string | null, by = designer) =>
    by.call("PUT", `/changes/${change}/reviewer`, { reviewer: email });
  const queueOf = async ({ get }: typeof asked) =>
    (await get("/changes")).map(({ number }: QueueEntry) => number);

  expect(await ask("Asked@example.com")).toMatchObject({ reviewer: "asked@example.com" });
  expect([await queueOf(asked), await queueOf(reviewer)]).toEqual([
    [change, risky],
    [risky, change],
  ]);
  expect(await reviewer.page(change)).toMatchObject({ awaits_you: "review" });

  await expect(ask("nobody@example.com")).rejects.toThrow(/cannot review change/);
  await expect(ask(null, await person("designer", "other@example.com"))).rejects.toThrow(/^403/);
  const admin = await person("admin");
  await admin.post("/invitations", { email: "soon@example.com", role: "reviewer" });
  await admin.post("/invitations", { email: "viewer@example.com", role: "viewer" });
  expect(await ask("soon@example.com")).toMatchObject({ reviewer: "soon@example.com" });
  await expect(ask("viewer@example.com")).rejects.toThrow(/cannot review change/);
  await asked.save("services/main", { description: "Coaching for all" });
  await expect(ask("asked@example.com")).rejects.toThrow(/cannot review change/);
  expect(await ask(null)).toMatchObject({ reviewer: null });
});
