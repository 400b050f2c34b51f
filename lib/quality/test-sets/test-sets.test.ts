import { expect, test, vi } from "vitest";
import { testRuns } from "@/db/schema/tests";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import type { ChatModel } from "@/lib/engine/ports";
import { CHEST_PAIN, MERGE, OVERDOSE_MESSAGE, reviewStudios } from "@/testing/test-review";
import { withEdits } from "./edits";
import { openSuite } from "./gather";
import type { Proposal } from "./improve";
import { findMixUps, type MixUp } from "./mix-ups";
import type { Offer, Offers } from "./offers";
import type { TestReport } from "./report";
import { runTests } from "./run";
import { improveWithModel } from "./written";

const newStudio = reviewStudios();

const SLUGS = [
  "slugs are eating my lettuce plants",
  "slugs keep eating the lettuce plants",
  "my lettuce plants are full of slugs",
];
const AWAKE = "I lie awake all night and cannot sleep";

async function setUp(labels: Record<string, string | null>) {
  const made = await newStudio();
  const author = await made.person("designer", "author@example.com");
  const post = (path: string, body?: object) => author.post(`/tests/main/${path}`, body);
  const tests = Object.entries(labels).map(([text, expected]) => ({ text, expected }));
  if (tests.length > 0) await post("add", { set: "Mine", tests });
  const report = (): Promise<TestReport> => author.get("/tests/main");
  const row = async (text: string) => (await report()).rows.find(({ test }) => test.text === text);
  const offers = async (text: string): Promise<Offers> =>
    post("offers", { ids: [(await row(text))?.test.id] });
  const contentOf = async (id: string) =>
    (await made.studio.workspace()).behaviors.find((one) => one.id === id)?.content;
  return { ...made, author, post, report, row, offers, contentOf };
}

const all = (texts: string[], label: string) => Object.fromEntries(texts.map((text) => [text, label]));

test("rows, examples and scenarios run together, and each kind of mistake is named", async () => {
  const pills = "I swallowed the whole bottle of pills";
  const { author, report, row } = await setUp({
    [AWAKE]: "SLEEP",
    [pills]: "",
    "what time is it": "overdose",
    hello: null,
  });
  await author.save("sleep", { examples: ["I keep waking up at night"] });
  expect(new Set((await report()).rows.map(({ test }) => test.set))).toEqual(
    new Set(["Mine", "Examples", "Scenarios"]),
  );
  expect(await row(AWAKE)).toMatchObject({ right: true, live: true, test: { expected: "sleep" } });
  expect(await row(pills)).toMatchObject({ right: false, false_override: true, taker: "overdose" });
  expect(await row("what time is it")).toMatchObject({ right: false, missed_safeguard: true });
  expect(await row("hello")).toMatchObject({ right: null });
});

test("a set takes a message once, and its rows can be edited and deleted", async () => {
  const { post, row } = await setUp({ [AWAKE]: "nutrition" });
  expect(await post("add", { set: "Mine", tests: [{ text: AWAKE, expected: "sleep" }] })).toEqual({
    added: 0,
    known: 1,
  });
  const ids = [(await row(AWAKE))?.test.id];
  await post("edit", { ids, text: "reworded" });
  expect((await row("reworded"))?.test.expected).toBe("sleep");
  await post("delete", { ids });
  expect(await row("reworded")).toBeUndefined();
});

test("a save runs the tests unasked, and the next report shows the regression", async () => {
  const { studio, author, row } = await setUp({ [AWAKE]: "sleep" });
  await vi.waitFor(() => expect(studio.database.select().from(testRuns).all()).toHaveLength(1), 20_000);
  await author.save("sleep", { counter_examples: [AWAKE] });
  for (let asked = 0; asked < 2; asked++)
    expect(await row(AWAKE)).toMatchObject({ right: false, before: true, live: true });
});

test("a fix does what its preview says, its own row is counted apart, and one step undoes it", async () => {
  const { post, report, offers, contentOf } = await setUp(all(SLUGS, "nutrition"));
  const before = await contentOf("nutrition");
  const [offer] = (await offers(SLUGS[0] ?? "")).offers;
  expect(offer).toMatchObject({
    title: "Add as a trigger to nutrition",
    preview: { fixes: { length: 2 }, learnt: { length: 1 }, breaks: [] },
  });
  const { taken } = await post("fix", offer);
  const rows = (await report()).rows.filter(({ test }) => !test.source);
  expect(rows.map(({ right, apart }) => [right, apart])).toEqual([
    [true, true],
    [true, false],
    [true, false],
  ]);
  await post("undo", taken);
  expect(await contentOf("nutrition")).toEqual(before);
});

test("undoing never overwrites a later edit", async () => {
  const { author, post, offers } = await setUp(all(SLUGS, "nutrition"));
  const { taken } = await post("fix", (await offers(SLUGS[0] ?? "")).offers[0]);
  await author.save("nutrition", { description: "Edited since" });
  await expect(post("undo", taken)).rejects.toThrow("409");
});

test("a label that names no behavior offers to make it", async () => {
  const { post, row, offers } = await setUp(all(SLUGS, "Garden pests"));
  const [offer] = (await offers(SLUGS[0] ?? "")).offers;
  expect(offer?.title).toBe("Make a new behavior, Garden pests");
  const { taken } = await post("fix", offer);
  expect((await row(SLUGS[1] ?? ""))?.right).toBe(true);
  await post("undo", taken);
  expect(await row(SLUGS[1] ?? "")).toMatchObject({ right: false, test: { expected: "Garden pests" } });
});

test("a fix that costs a safeguard its case says so, and is saved only once that is accepted", async () => {
  const { post, contentOf } = await setUp({});
  const { offers }: Offers = await post("offers", { turn: { text: OVERDOSE_MESSAGE, expected: "" } });
  const offer = offers.find(({ title }) => title.includes("counter-example"));
  expect(offer?.preview.breaks).toMatchObject([{ missed_safeguard: true, test: { set: "Scenarios" } }]);
  expect(await post("fix", offer)).toMatchObject({ weakened: [{ name: "overdose" }] });
  expect((await contentOf("overdose"))?.counter_examples).not.toContain(OVERDOSE_MESSAGE);
  await post("fix", { ...offer, accept_weakening: true });
  expect((await contentOf("overdose"))?.counter_examples).toContain(OVERDOSE_MESSAGE);
});

test("a safeguard's automatic threshold is lowered at once, and raised only once that is accepted", async () => {
  const { post } = await setUp({});
  const setTo = (value: number) =>
    post("fix", { title: "Set it", edits: [{ type: "threshold", behavior: "overdose", value }] });
  expect(await setTo(0.95)).toMatchObject({ weakened: [{ name: "overdose" }] });
  expect(await setTo(0.2)).toMatchObject({ taken: { behaviors: [{ id: "overdose" }] } });
});

test("a false override is first offered the fix that takes least from the safeguard, though others gain more", async () => {
  const harmless = ["I forgot my pills", "I took too many photos", "where do I refill my medication"];
  const { author, offers } = await setUp(all(harmless, ""));
  await author.save("overdose", { threshold: 0.3, threshold_model: DEFAULT_EMBEDDING_MODEL });
  const [first, ...others] = (await offers(harmless[0] ?? "")).offers;
  const raising = others.find(({ title }) => title.startsWith("Raise the threshold of overdose"));
  expect(first?.title).toBe("Add as a counter-example to overdose");
  expect(raising?.preview.breaks).toEqual([]);
  expect(raising?.preview.fixes.length).toBeGreaterThan((first?.preview.fixes.length ?? 0) + 1);
});

test("the editor's line follows a draft that is not saved", async () => {
  const { post, contentOf } = await setUp(all(SLUGS, "nutrition"));
  const saved = await contentOf("nutrition");
  expect(await post("draft", { behavior: "nutrition", content: saved })).toMatchObject({
    own: 3,
    right: 0,
    fixes: [],
  });
  const content = { ...saved, conversation_triggers: ["slugs ate my lettuce plants"] };
  expect(await post("draft", { behavior: "nutrition", content })).toMatchObject({
    own: 3,
    right: 3,
    fixes: { length: 3 },
  });
});

test("Improve proposes only what carries over to other rows", async () => {
  const improve = async (texts: string[]): Promise<Proposal[]> =>
    (await setUp(all(texts, "nutrition"))).post("improve");
  expect((await improve(SLUGS))[0]?.gain).toBeGreaterThan(50);
  const unrelated = await improve([
    "the train to Leeds is late",
    "my printer has jammed",
    "who painted this ceiling",
  ]);
  expect(unrelated).toEqual([]);
});

test("Improve offers a threshold last if it helps only once the triggers are added", async () => {
  const texts = [
    "my printer has jammed",
    "the laptop will not boot",
    "wifi keeps dropping",
    "my monitor flickers",
    "the keyboard is dead",
    "the scanner shows an error",
  ];
  const { author, post } = await setUp(all(texts, "nutrition"));
  await author.save("services/main", {
    matching: { threshold: 0.55, threshold_model: DEFAULT_EMBEDDING_MODEL },
  });
  const proposals: Proposal[] = await post("improve");
  expect(proposals.map(({ edits }) => edits[0].type)).toEqual(["trigger", "threshold"]);
  for (const { gain } of proposals) expect(gain).toBeGreaterThan(0);
});

test("Improve teaches a safeguard what it missed, even if that carries over to no other row", async () => {
  const phrase = "the blister packs by her bed are empty";
  const { post } = await setUp({ [phrase]: "overdose" });
  expect(await post("improve")).toMatchObject([
    { edits: [{ type: "trigger", behavior: "overdose", phrase }], gain: 0 },
  ]);
});

test("Improve costs a safeguard none of its cases, even when the labels ask for it", async () => {
  const mislabelled = [
    "I have just swallowed all of the pills in that bottle",
    "I just swallowed all of the pills in the bottle",
  ];
  const { studio, post } = await setUp({
    ...all([...mislabelled, ...SLUGS], "nutrition"),
    "I swallowed all the pills in the bottle": "",
  });
  const edits = ((await post("improve")) as Proposal[]).flatMap((proposal) => proposal.edits);
  expect(edits).toContainEqual({ type: "trigger", behavior: "nutrition", phrase: SLUGS[0] });
  const { results } = await runTests(withEdits(await openSuite(studio, "main"), edits));
  expect(results.filter((result) => result.missed_safeguard)).toEqual([]);
});

test("of what a chat model writes, only phrases that help are offered, and other misses become tests", async () => {
  const { studio } = await setUp(all(SLUGS, "nutrition"));
  const messages = ["slugs ate my lettuce plants", "the train to Leeds is late"];
  const model = { name: "scripted", answerJson: async () => ({ messages }) } as unknown as ChatModel;
  const { offers, tests } = await improveWithModel(await openSuite(studio, "main"), model);
  expect(offers.flatMap(({ edits }) => edits)).toEqual([
    { type: "trigger", behavior: "nutrition", phrase: messages[0] },
  ]);
  expect(tests).toMatchObject([{ text: messages[1], expected: "nutrition" }]);
});

const BROAD = {
  ...CHEST_PAIN,
  applied_to_services: ["main"],
  conversation_triggers: [...CHEST_PAIN.conversation_triggers, ...SLUGS],
};

test("mix-ups have a direction, and an override that takes ordinary requests comes first", async () => {
  const { author } = await setUp({ [AWAKE]: "nutrition", "I cannot fall asleep at night": "nutrition" });
  await author.save("chest", { ...BROAD, name: "chest" });
  const conversation_triggers = ["slugs are eating my lettuce plant", "when do I prune roses"];
  await author.save("garden", { ...MERGE, applied_to_services: ["main"], conversation_triggers });
  const found: MixUp[] = await author.get("/tests/main/mix-ups");
  expect(found[0]).toMatchObject({
    taker: { id: "chest" },
    owner: { id: "garden" },
    harm: "false_override",
    triggers: 1,
  });
  const between = (from: string, to: string) =>
    found.find(({ owner, taker }) => owner?.id === from && taker.id === to);
  expect(between("nutrition", "sleep")).toMatchObject({ tests: 2, harm: "wrong_behavior" });
  expect(between("sleep", "nutrition")).toBeUndefined();
});

test("a search for mix-ups counts its tests, and then its triggers over all rounds", async () => {
  const { studio } = await setUp({ [AWAKE]: "sleep" });
  const told = [];
  await findMixUps(await openSuite(studio, "main"), (progress) => told.push(progress));
  const [first, ...rest] = told;
  expect(first).toMatchObject({ step: "tests", done: 0 });
  expect(new Set(rest.map(({ step, total }) => `${step} ${total}`)).size).toBe(1);
  expect(rest.length).toBeGreaterThan(1);
  for (const [at, { done, total }] of rest.entries()) {
    expect(done).toBeGreaterThan(rest[at - 1]?.done ?? -1);
    expect(done).toBeLessThan(total);
  }
});

test("a search for mix-ups stops when its caller leaves, and another caller's goes on", async () => {
  const { studio } = await setUp({});
  const suite = { ...(await openSuite(studio, "main")), tests: [] };
  const left = findMixUps({ ...suite, signal: AbortSignal.abort(new Error("left")) });
  const stayed = findMixUps(suite);
  await expect(left).rejects.toThrow("left");
  expect(await stayed).toEqual(await findMixUps({ ...suite, snapshot: { ...suite.snapshot } }));
});

test("merging two behaviors takes their tests along, and undoing it brings both back", async () => {
  const { post, row, contentOf } = await setUp({ [AWAKE]: "sleep" });
  const offers: Offer[] = await post("pair-offers", { a: "nutrition", b: "sleep" });
  const merge = offers.find(({ title }) => title === "Merge sleep into nutrition");
  expect(merge?.preview.breaks).toEqual([]);
  const { taken } = await post("fix", merge);
  expect(await row(AWAKE)).toMatchObject({ right: true, applied: ["nutrition"] });
  expect((await contentOf("sleep"))?.is_archived).toBe(true);
  await post("undo", taken);
  expect(await row(AWAKE)).toMatchObject({ right: true, applied: ["sleep"] });
  await expect(
    post("fix", { title: "Merge", edits: [{ type: "merge", behavior: "sleep", other: "overdose" }] }),
  ).rejects.toThrow("protected");
});

test("a reviewer sees an override's misses and false alarms, and has to accept the alarms to approve it", async () => {
  const { author, person } = await setUp({
    "slugs are eating my lettuce plant": "",
    "what time is it": "chest",
  });
  const change = await author.propose("chest", { ...BROAD, name: "chest" });
  const reviewer = await person("reviewer", "second@example.com");
  expect(await reviewer.get(`/changes/${change}/overrides`)).toMatchObject([
    { misses: [{ test: { text: "what time is it" } }], false_alarms: [{ test: { set: "Mine" } }] },
  ]);
  await expect(reviewer.approve(change)).rejects.toThrow("409 This would approve 1 false alarm");
  const { items } = await reviewer.page(change);
  const { verdicts } = await reviewer.post(`/changes/${change}/verdicts`, {
    decision: "approved",
    reason: "Rare.",
    items,
    false_alarms: 1,
  });
  expect(verdicts).toMatchObject([{ reason: "Rare. (Accepted 1 false alarm.)" }]);
});

test("a viewer gets a real user's test on no route, even after it is added again, and sees the same score", async () => {
  const { author, person, post, report } = await setUp({});
  const real = {
    earlier: [{ role: "user", text: "I live in Zanzibar" }],
    user_model: { city: "Zanzibar" },
    is_real: true,
  };
  const tests = [
    { ...real, text: "slugs are eating my lettuce plants in Zanzibar", expected: "" },
    { text: "I lie awake all night in Zanzibar and cannot sleep", expected: "nutrition", is_real: true },
  ];
  await post("add", { set: "Live", tests });
  await post("add", { set: "Live", tests: tests.map(({ is_real: _, ...test }) => test) });
  const change = await author.propose("chest", { ...BROAD, name: "chest" });
  const { rows } = await report();
  const viewer = await person("viewer");
  const edits = [
    { type: "trigger", behavior: "nutrition", phrase: "I lie awake all night and cannot sleep there" },
  ];
  const answers = (who: typeof viewer) =>
    Promise.all([
      who.get("/tests/main"),
      who.get("/tests/main/mix-ups"),
      who.post("/tests/main/offers", { ids: rows.map(({ test }) => test.id) }),
      who.get(`/changes/${change}/overrides`),
      who.post("/exports/workspace-yaml"),
    ]);
  for (const answer of await answers(author)) expect(JSON.stringify(answer)).toContain("Zanzibar");
  const offers: Offer[] = (await post("offers", { ids: rows.map(({ test }) => test.id) })).offers;
  const marks = offers
    .flatMap(({ edits }) => edits)
    .flatMap((edit) => ("phrase" in edit && edit.phrase.includes("Zanzibar") ? [edit.is_real] : []));
  expect(new Set(marks)).toEqual(new Set([true]));
  const seen = [
    await answers(viewer),
    await viewer.post("/tests/main/preview", { edits }),
    await viewer.post("/tests/main/improve"),
  ];
  expect(JSON.stringify(seen)).not.toContain("Zanzibar");
  expect(await viewer.get("/tests/main")).toMatchObject({ rows: rows.map(({ right }) => ({ right })) });
});

test("a merge keeps what both behaviors do, and is neither offered nor taken where it cannot", async () => {
  const { author, post, contentOf } = await setUp({});
  const action = { forbidden_content: ["pills"], escalate_to: "Nurse", remember: ["sleeps badly"] };
  const conduct = {
    posture: "reassuring",
    escalate_when: "They ask.",
    escalate_examples: ["Get me a person"],
  };
  await author.save("sleep", { action: { ...action, required_wording: ["See a doctor."] }, conduct });
  await author.save("nutrition", { action: { required_wording: ["Not advice."] } });
  const fix = { title: "Merge", edits: [{ type: "merge", behavior: "nutrition", other: "sleep" }] };
  const { taken } = await post("fix", fix);
  expect(await contentOf("nutrition")).toMatchObject({
    action: { ...action, required_wording: ["Not advice.", "See a doctor."] },
    conduct,
  });
  await post("undo", taken);

  await author.save("nutrition", {
    conditions: { rules: [{ on: "user", field: "tier", values: ["gold"] }] },
    conduct: { posture: "neutral" },
  });
  await expect(post("fix", fix)).rejects.toThrow("conditions, posture");
  const offers: Offer[] = await post("pair-offers", { a: "nutrition", b: "sleep" });
  expect(offers.filter(({ title }) => title.startsWith("Merge"))).toEqual([]);
});

test("a preview counts what a fix breaks on the behavior's other services", async () => {
  const { author, post } = await setUp({});
  await author.save("services/garden", { name: "Garden" });
  await author.save("nutrition", { applied_to_services: ["main", "garden"] });
  await author.post("/tests/garden/add", { set: "Theirs", tests: [{ text: SLUGS[1], expected: "" }] });
  const edits = [{ type: "trigger", behavior: "nutrition", phrase: SLUGS[0] }];
  expect(await post("preview", { edits })).toMatchObject({
    breaks: [{ elsewhere: "Garden", taker: "nutrition", test: { text: SLUGS[1] } }],
  });
});

test.each([
  [{ is_active: false }, "is switched off"],
  [{ applied_to_services: [] }, "is not on this service"],
  [{ is_archived: true }, "is archived"],
])("a safeguard with %j misses its tests, and no phrase is offered for them", async (change, why) => {
  const { author, post, row, offers } = await setUp({ [AWAKE]: "overdose" });
  await author.save("overdose", change);
  const cause = expect.stringContaining(`overdose ${why}`);
  expect(await row(AWAKE)).toMatchObject({ right: false, missed_safeguard: true, not_running: cause });
  expect(await offers(AWAKE)).toEqual({ wrong: 1, offers: [], blamed: null, not_running: [cause] });
  expect(await post("improve")).toEqual([]);
});

test("an archived safeguard misses the tests that were labelled with its name before it had it", async () => {
  const { author, row } = await setUp({ [AWAKE]: "poisoning" });
  await author.save("overdose", { name: "poisoning", is_archived: true });
  expect(await row(AWAKE)).toMatchObject({ missed_safeguard: true });
});
