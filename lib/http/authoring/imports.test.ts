import { expect, test } from "vitest";
import { listConversations } from "@/db/conversation-store";
import { saveImport } from "@/db/import-store";
import { listTestSets } from "@/db/test-store";
import { workspaceRevision } from "@/db/version-store";
import type { ImportPreview } from "@/lib/authoring/imports/run-import";
import { behaviorSchema } from "@/lib/domain/behavior";
import { LIMITS } from "@/lib/domain/limits";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { testImports } from "@/testing/test-imports";

const embedder = sharedEmbedder();

/** Records what an import asks to embed, and spares the tests the work. */
async function setUp(example = false) {
  const embedded: string[] = [];
  const embedPhrases = async (phrases: readonly string[]) => {
    embedded.push(...phrases);
  };
  const startEmbedder = () => ({
    ...embedder,
    bulk: { ...embedder.bulk, embedPhrases },
  });
  return { ...(await testImports({ example, startEmbedder })), embedded };
}

const statuses = ({ entries }: ImportPreview) =>
  Object.fromEntries(entries.map(({ name, status }) => [name, status]));
const SHEET = {
  "rules/sheet.csv":
    "Name,Trigger,Stop\nparking,Where do I park?,\nparking,Is there a garage?,\nbad,Hello,9\n",
};

test("a preview writes nothing, a confirmation writes what is valid, and a second import changes nothing", async () => {
  const { studio, preview, run, behavior, embedded } = await setUp();
  const first = await preview(SHEET);
  expect(first).toMatchObject({
    files: [{ name: "rules/sheet.csv", format: "spreadsheet" }],
    invalid: [{ name: "bad", problems: [{ place: "row 4", field: "Stop" }] }],
  });
  expect([statuses(first), await workspaceRevision(studio.database)]).toEqual([{ parking: "new" }, 0]);

  expect(await run(SHEET)).toEqual([{ kind: "behaviors", id: "parking", name: "parking" }]);
  expect(await behavior("parking")).toMatchObject({
    author: "admin@example.com",
    note: "Imported from rules/sheet.csv",
  });
  expect(embedded).toEqual(["Where do I park?", "Is there a garage?"]);
  expect(statuses(await preview(SHEET))).toEqual({ parking: "unchanged" });
  expect([await run(SHEET), await workspaceRevision(studio.database)]).toEqual([[], 1]);
});

test("an import gives drafts, carries no approval, overwrites only by choice and deletes nothing", async () => {
  const { studio, request, send, preview, run, behavior } = await setUp(true);
  const [live, before] = [await studio.live(), await studio.workspace()];
  const approved = { status: "approved", approved_by: "reviewer@example.com", version: 9 };
  const files = {
    "workspace.json": {
      behaviors: [
        { name: "medical-emergency", conversation_triggers: ["hello"], ...approved },
        { name: "smuggled", stop: 1, applied_to_services: ["coach"], ...approved },
      ],
      scenarios: [{ name: "excused", service: "coach", known_gap: "Fine", turns: [{ text: "Hi" }] }],
      waivers: [{ check: "resembles-safeguard", behaviors: ["smuggled"], reason: "Fine" }],
    },
  };
  const seen = await preview(files);
  expect(statuses(seen)).toEqual({ "medical-emergency": "changed", smuggled: "new", excused: "new" });
  expect(seen.notes.map(({ field }: { field: string }) => field)).toEqual(
    expect.arrayContaining(["status", "approved_by", "known_gap", "waivers"]),
  );

  const unchosen = await send("confirmation", files, {}, seen.revision);
  expect([unchosen.status, (await unchosen.json()).detail]).toEqual([
    400,
    expect.stringContaining("medical-emergency"),
  ]);
  expect(await studio.workspace()).toBe(before);

  await run(files, { choices: { "behaviors/medical-emergency": "keep" } });
  expect((await behavior("medical-emergency"))?.version).toBe(1);
  await run(files, { choices: { "behaviors/medical-emergency": "replace" } });
  expect((await behavior("medical-emergency"))?.version).toBe(2);

  const after = await studio.workspace();
  expect(after.behaviors).toHaveLength(before.behaviors.length + 1);
  expect([after.waivers, after.scenarios.at(-1)?.content.known_gap]).toEqual([before.waivers, ""]);
  expect(await studio.live()).toBe(live);
  const { items } = await (await request("GET", "/changes/item-states")).json();
  expect(items).toContainEqual(
    expect.objectContaining({ id: "smuggled", state: "draft", live_version: null }),
  );
  expect(items).toContainEqual(
    expect.objectContaining({ id: "medical-emergency", state: "draft", live_version: 1 }),
  );
});

test("a sheet finds a behavior by name, and leaves alone what it does not hold", async () => {
  const { preview, run, behavior, save } = await setUp();
  await save("behaviors/a1b2", {
    name: "parking",
    stop: 2,
    action: { instruction: "Name the garage." },
    tags: { domain: "cars" },
  });
  const files = { "sheet.csv": "name,trigger,override,priority\nParking,Where do I park?,yes,high\n" };
  await run(files, { choices: { "behaviors/Parking": "replace" } });
  expect(await behavior("Parking")).toMatchObject({
    id: "a1b2",
    content: {
      stop: 2,
      conversation_triggers: ["Where do I park?"],
      action: { instruction: "Name the garage." },
      tags: { domain: "cars", priority: "high" },
    },
  });
  expect(statuses(await preview(files))).toEqual({ Parking: "unchanged" });
});

test("references follow an item to its counterpart or its copy, and a copy is made once", async () => {
  const { studio, run, behavior, save } = await setUp();
  await save("services/s1", { name: "desk" });
  await save("behaviors/b1", { name: "parking" });
  const files = {
    "workspace.json": {
      services: [{ name: "desk" }],
      behaviors: [{ name: "parking", applied_to_services: ["desk"] }, { name: "new" }],
      pair_rules: [{ winner: "parking", loser: "new" }],
      scenarios: [{ name: "parks", turns: [{ text: "Hi", expect: { selected: ["parking"] } }] }],
    },
  };
  const settings = { choices: { "behaviors/parking": "copy" } };
  await run(files, settings);
  const [copy, other] = [await behavior("parking (imported)"), await behavior("new")];
  expect([copy?.content.applied_to_services, (await behavior("parking"))?.version]).toEqual([["s1"], 1]);
  expect(other?.id).not.toBe("new");
  expect(await studio.workspace()).toMatchObject({
    pair_rules: [{ content: { winner: copy?.id, loser: other?.id } }],
    scenarios: [{ content: { service: "s1", turns: [{ expect: { selected: [copy?.id] } }] } }],
  });
  expect(await run(files, settings)).toEqual([]);
});

test("nothing is written if the workspace has moved, or if any one item is refused", async () => {
  const { studio, send, preview, behavior, save } = await setUp();
  const { revision } = await preview(SHEET);
  await save("behaviors/other", { name: "other" });
  expect((await send("confirmation", SHEET, {}, revision)).status).toBe(409);

  const item = (id: string, name: string) => ({
    kind: "behaviors" as const,
    id,
    baseVersion: 0,
    content: behaviorSchema.parse({ name }),
  });
  const planned = {
    author: "test",
    conversations: [],
    test_sets: [],
    items: [item("parking", "parking"), item("twin", "other")],
  };
  await expect(saveImport(studio.database, { ...planned, revision })).rejects.toThrow("after this preview");
  await expect(saveImport(studio.database, { ...planned, revision: 1 })).rejects.toThrow('named "other"');
  expect(await behavior("parking")).toBeUndefined();
});

test("every line of a prompt is found in what it becomes, and a line that is not is named", async () => {
  const { studio, preview, run, behavior } = await setUp(true);
  const files = {
    "desk.txt":
      "You are a receptionist.\n\nNever:\n- quote a price\n\nIf a guest asks about parking, name the garage.\n",
  };
  const settings = { options: { lines: { 4: { locked: true }, 6: { section: "behavior" } } } };
  expect((await preview(files, settings)).files[0].line_count).toEqual({ total: 4, missing: [] });
  await run(files, settings);
  expect((await studio.workspace()).services.at(-1)?.content.guidelines.boundary).toEqual([
    { text: "Never: quote a price", locked: true },
  ]);
  expect((await behavior("guest-asks-about-parking"))?.content.applied_to_services).toEqual(["desk"]);
  expect(await run(files, settings)).toEqual([]);
  const tooLong = { "long.txt": `You are ${"very ".repeat(LIMITS.note)}kind.` };
  expect((await preview(tooLong)).files[0].line_count).toEqual({ total: 1, missing: [1] });
});

test("transcripts become conversations or scenarios, once, and need a service", async () => {
  const { studio, preview, run, save } = await setUp();
  const files = { "talks.csv": "text,behavior\nWhere do I park?,parking\nHello,\n" };
  expect((await preview(files)).invalid[0].problems[0].message).toContain("needs a service");
  await save("services/desk", { name: "desk" });
  await save("behaviors/b1", { name: "parking" });
  for (const transcripts_as of ["conversations", "scenarios"]) {
    expect(await run(files, { transcripts_as })).toHaveLength(2);
    expect(await run(files, { transcripts_as })).toEqual([]);
  }
  expect((await listConversations(studio.database, { limit: 10 })).data).toHaveLength(2);
  const expectations = (await studio.workspace()).scenarios.map(({ content }) => content.turns[0]?.expect);
  expect(expectations).toMatchObject([{ selected: ["b1"] }, { mode: "none" }]);
});

test("a chosen service takes the place of a missing or unknown one", async () => {
  const { run, behavior, save } = await setUp();
  await save("services/desk", { name: "desk" });
  await run(
    {
      "a.json": [
        { name: "a", triggers: ["A"] },
        { name: "b", triggers: ["B"], applied_to_services: ["67a1"] },
      ],
    },
    { behaviors_service: "desk" },
  );
  for (const name of ["a", "b"])
    expect((await behavior(name))?.content.applied_to_services).toEqual(["desk"]);
});

test("behaviors go to the service of the same import, or else to the only one, unless none is chosen", async () => {
  const { run, preview, behavior, save, studio } = await setUp();
  const sheet = (name: string) => ({ "a.csv": `Procedure,Customer says\n${name},Hello` });
  const homeOf = async (name: string) => (await behavior(name))?.content.applied_to_services;
  await save("services/desk", { name: "desk" });
  expect(await preview(sheet("a"))).toMatchObject({ lacks_service: true, obvious_service: { id: "desk" } });
  await run(sheet("a"));
  expect(await run(sheet("a"))).toEqual([]);
  await run(sheet("b"), { behaviors_service: null });
  await run({ "own.yaml": "behaviors: [{ name: c }]" });
  await run({ ...sheet("d"), "spa.md": "You are the assistant of a spa." });
  await run(sheet("e"));
  const spa = (await studio.workspace()).services.find(({ content }) => content.name === "spa");
  expect(await Promise.all([..."abcde"].map(homeOf))).toEqual([["desk"], [], [], [spa?.id], []]);
});

test("an import may be larger than any other request, and past its own limit is refused in words", async () => {
  const { app, headersFor, send, preview } = await setUp();
  const files = { ...SHEET, "manual.pdf": "x".repeat(LIMITS.requestBytes) };
  expect(statuses(await preview(files))).toEqual({ parking: "new" });
  const declaring = async (path: string, size: number) => {
    const headers = { ...(await headersFor("admin")), "content-length": String(size) };
    return (await app.request(`/api/studio${path}`, { method: "POST", headers, body: "{}" })).json();
  };
  expect(await declaring("/imports/preview", 2 * LIMITS.fileBytes)).toEqual({
    status: 413,
    code: "too_large",
    detail: expect.stringContaining("50 MB"),
  });
  expect((await declaring("/bulk/edits", 2 * LIMITS.requestBytes)).status).toBe(413);
  expect((await (await send("preview", {})).json()).detail).toContain("needs at least one file");
  expect((await send("preview", SHEET, { choices: { a: "merge" } })).status).toBe(400);
});

test("an export is marked as drafts, reads back unchanged, and drops a protection only after a yes", async () => {
  const [source, target] = [await setUp(true), await setUp()];
  const exported = (format: string, body = {}) => source.request("POST", `/exports/${format}`, body);
  const { file_name, text } = await (await exported("workspace-yaml")).json();
  expect([file_name, text]).toEqual(["drafts-workspace.yaml", expect.stringMatching(/^# .*not a release/)]);
  expect(await source.run({ [file_name]: text })).toEqual([]);
  await target.run({ [file_name]: text });
  for (const kind of ["services", "behaviors", "personas", "pair_rules"] as const) {
    const hashes = async ({ studio }: typeof source) =>
      (await studio.workspace())[kind].map(({ hash }) => hash);
    expect(await hashes(target)).toEqual(await hashes(source));
  }

  const losses = await (await source.request("GET", "/exports/csv/losses")).json();
  expect([losses[0].protective, (await exported("csv")).status]).toEqual([true, 409]);
  expect((await exported("csv", { accept_protective_loss: true })).status).toBe(200);
  const template = await (await target.request("GET", "/imports/template")).json();
  expect((await target.preview({ [template.file_name]: template.text })).invalid).toEqual([]);
});

test("an update from a sheet asks for no service, and says first what it weakens", async () => {
  const { preview } = await setUp(true);
  const { lacks_service, entries } = await preview({
    "sheet.csv": "Name,Instruction,Stop\nself-harm,Stay with them.,4\n",
  });
  expect([lacks_service, entries[0].weakens]).toEqual([false, ["It is no longer an override."]]);
  expect((await preview(SHEET)).lacks_service).toBe(true);
});

const TUNED = {
  name: "fire",
  stop: 2,
  conversation_triggers: ["I smell smoke", "The room is burning"],
  tags: { category: "safety", priority: "critical" },
  dual_purpose: true,
  cooldown_turns: 3,
  is_active: false,
};
const SAYS = { action: { instruction: "Leave." } };

test.each([
  [
    "defaults",
    "a.csv",
    "Name,Instruction,Category\nfire,Leave.,\n",
    { category: "experience", stop: "5", owner: "Desk" },
    { owner: "Desk" },
  ],
  [
    "a When column",
    "a.csv",
    "Name,When,Instruction\nfire,There is a fire,Leave.\n",
    {},
    { description: "There is a fire" },
  ],
  ["empty cells", "a.csv", "Name,Instruction,Stop,Active,Dual purpose,Cooldown\nfire,Leave.,,,,\n", {}, {}],
  [
    "cells that hold the default",
    "a.csv",
    "Name,Instruction,Stop,Active,Dual purpose,Cooldown\nfire,Leave.,4,yes,no,0\n",
    {},
    { stop: 4, is_active: true, dual_purpose: false, cooldown_turns: 0 },
  ],
  ["an Amigo behavior", "a.json", [{ name: "fire", instruction: "Leave." }], {}, {}],
  [
    "a CUGA playbook",
    "a.json",
    [{ name: "fire", policy_type: "playbook", markdown_content: "Leave.", triggers: [] }],
    {},
    {},
  ],
])("an update with %s changes only what the file says", async (_, name, text, defaults, changed) => {
  const { run, behavior, save } = await setUp();
  await save("behaviors/fire", TUNED);
  await run({ [name]: text }, { options: { defaults }, choices: { "behaviors/fire": "replace" } });
  expect((await behavior("fire"))?.content).toEqual(behaviorSchema.parse({ ...TUNED, ...SAYS, ...changed }));
});

test("an update leaves an archived behavior archived", async () => {
  const { run, behavior, save } = await setUp();
  await save("behaviors/fire", { name: "fire", is_archived: true });
  await run({ "a.csv": "Name,Instruction\nfire,Leave.\n" }, { choices: { "behaviors/fire": "replace" } });
  expect((await behavior("fire"))?.content).toMatchObject({ ...SAYS, is_archived: true });
});

test("importing a prompt again keeps locked lines, the description and tuned triggers", async () => {
  const { studio, run, behavior, save } = await setUp();
  const service = async () => (await studio.workspace()).services[0].content;
  const prompt =
    "You are a receptionist.\n\nNever quote a price.\n\nIf a guest asks about parking, name the garage.\n";
  const lines = { 5: { section: "behavior" } };
  await run({ "desk.txt": prompt }, { options: { lines: { ...lines, 3: { locked: true } } } });
  const first = await service();
  const boundary = [...first.guidelines.boundary, { text: "Added here.", locked: true }];
  await save("services/desk", { ...first, description: "Ours", guidelines: { boundary } }, 1);
  const parking = await behavior("guest-asks-about-parking");
  await save(
    `behaviors/${parking.id}`,
    { ...parking.content, conversation_triggers: ["Where do I park?"] },
    1,
  );

  const settings = { options: { lines }, choices: { "services/desk": "replace" } };
  expect(await run({ "desk.txt": `${prompt}\nNever swear.\n` }, settings)).toMatchObject([{ id: "desk" }]);
  expect(await service()).toMatchObject({
    description: "Ours",
    guidelines: { boundary: [...boundary, { text: "Never swear.", locked: false }] },
  });
  expect(boundary[0]).toEqual({ text: "Never quote a price.", locked: true });
});

test("names that differ only by case cannot be made, and a workspace that has them opens whole", async () => {
  const { studio, request, preview, run, behavior, save } = await setUp();
  const twins = [
    { name: "warranty", triggers: ["A"] },
    { name: "Warranty", triggers: ["B"] },
  ];
  expect((await preview({ "a.json": twins })).invalid).toMatchObject([{ name: "Warranty" }]);
  expect(await run({ "workspace.json": { format_version: 1, services: [], behaviors: twins } })).toHaveLength(
    2,
  );

  const { content } = await behavior("Warranty");
  expect((await save("behaviors/Warranty", { ...content, owner: "Desk" }, 1)).status).toBe(200);
  expect((await (await save("behaviors/third", { name: "WARRANTY" })).json()).errors).toEqual([
    { field: "name", message: expect.stringContaining("already has this name") },
  ]);
  const { text } = await (await request("POST", "/exports/csv", {})).json();
  const again = await preview({ "drafts.csv": text });
  expect([again.invalid, statuses(again)]).toEqual([[], { warranty: "unchanged", Warranty: "unchanged" }]);
  expect((await studio.workspace()).behaviors).toHaveLength(2);
});

test("a control character reaches no id, and a service is found in any case", async () => {
  const { run, behavior, save } = await setUp();
  await save("services/s1", { name: "Desk" });
  const files = { "a.csv": 'Name,Trigger,Services\n"late\ncheckout",Hi,desk\n' };
  expect((await run(files))[0].id).toMatch(/^\w+$/);
  expect((await behavior("late\ncheckout"))?.content.applied_to_services).toEqual(["s1"]);
  expect(await run(files)).toEqual([]);
  expect((await save("behaviors/a%09b", { name: "tabbed" })).status).toBe(400);
});

test("a sheet's partners become the studio's ids, and an empty cell keeps those that are stored", async () => {
  const { run, preview, behavior } = await setUp();
  const stored = [
    { id: "b-7", name: "Returns", triggers: ["I want to send it back"] },
    { name: "perk", alongside: { domains: ["shipping"] } },
  ];
  await run({ "workspace.json": { behaviors: stored } });
  const sheet = {
    "sheet.csv":
      'Name,Trigger,Applies alongside,Alongside domains\nperk,,"returns, refnuds",\nReturns,I want to send it back,,\n',
  };
  expect((await preview(sheet)).notes).toContainEqual(
    expect.objectContaining({ field: "alongside.behaviors", message: expect.stringContaining('"refnuds"') }),
  );
  await run(sheet, { choices: { "behaviors/perk": "replace" } });
  expect((await behavior("perk")).content.alongside).toEqual({
    behaviors: ["b-7", "refnuds"],
    domains: ["shipping"],
  });
  expect((await behavior("Returns")).content).not.toHaveProperty("alongside");
});

test("a new ordinary merge gets default tags, and a tag that decides rank or review is left to a person", async () => {
  const { preview, run, behavior, save } = await setUp();
  const tagsOf = async (name: string) => (await behavior(name))?.content.tags;
  const header = "Name,Trigger,Stop,Category,Priority\n";
  const sheet = { "a.csv": `${header}plain,Hello,,,\nranked,Hi,,,high\nstrong,Stop,1,,\nsafe,Help,,safety,` };
  expect((await preview(sheet)).notes).toContainEqual(
    expect.objectContaining({
      items: ["plain"],
      message: expect.stringContaining("experience, medium, and general"),
    }),
  );
  await run(sheet);
  expect(await tagsOf("plain")).toEqual({ category: "experience", priority: "medium", domain: "general" });
  expect(await tagsOf("ranked")).toMatchObject({ category: "experience", priority: "high" });
  expect(await tagsOf("strong")).toMatchObject({ category: null, priority: null });
  expect(await tagsOf("safe")).toMatchObject({ category: "safety", priority: null });

  await save("behaviors/own", { name: "own", conversation_triggers: ["Yo"] });
  expect(statuses(await preview({ "a.csv": `${header}own,Yo,,,` }))).toEqual({ own: "unchanged" });

  await save("services/desk", { name: "desk", review: { domains: ["billing"] } });
  await run({ "b.csv": `${header}refund,Pay me back,,,` });
  expect(await tagsOf("refund")).toMatchObject({ category: "experience", domain: null });
});

test("test sets leave in a workspace file, and come back whole", async () => {
  const from = await testImports();
  await from.save("services/shop", { name: "Shop" });
  await from.save("behaviors/b1", { name: "Refund", applied_to_services: ["shop"] });
  const earlier = [{ role: "assistant", text: "Anything else?" }];
  const tests = [
    { text: "money back", expected: "Refund", earlier, user_model: { tier: "gold" } },
    { text: "no", expected: "" },
    { text: "007" },
    { text: "where is it", expected: "Not yet written" },
  ];
  await from.request("POST", "/tests/shop/add", { set: "Emails", tests });
  const exported = async (format: string) => (await from.request("POST", `/exports/${format}`, {})).json();
  const sets = await listTestSets(from.studio.database);
  expect(sets[0]?.tests.map(({ expected }) => expected)).toEqual(["b1", "", null, "Not yet written"]);

  for (const format of ["workspace", "workspace-yaml"]) {
    const { file_name, text } = await exported(format);
    const to = await testImports();
    await to.run({ [file_name]: text });
    expect(await listTestSets(to.studio.database)).toEqual(sets);
    expect(await to.run({ [file_name]: text })).toEqual([]);
  }
  const losses = await (await from.request("GET", "/exports/csv/losses")).json();
  expect(losses).toContainEqual(expect.objectContaining({ kind: "test_sets", items: ["Emails"] }));
});

test("a test set that is here already is updated only by choice, and keeps its other rows", async () => {
  const { save, run, preview, studio } = await testImports();
  await save("services/shop", { name: "Shop" });
  await save("behaviors/b1", { name: "Refund" });
  const file = (tests: object[], service = "Shop") => ({
    "tests.json": { test_sets: [{ name: "Emails", service, tests }] },
  });
  const labels = async () => (await listTestSets(studio.database))[0]?.tests.map(({ expected }) => expected);
  await run(file([{ text: "hello", expected: "" }, { text: "money back" }]));

  const relabelled = file([{ text: "money back", expected: "refund" }]);
  const [{ key, status }] = (await preview(relabelled)).entries;
  expect(status).toBe("changed");
  await run(relabelled, { choices: { [key]: "keep" } });
  expect(await labels()).toEqual(["", null]);
  await run(relabelled, { choices: { [key]: "replace" } });
  expect(await labels()).toEqual(["", "b1"]);

  const { invalid } = await preview(file([{ text: "hello" }], "Shoe"));
  expect(invalid[0].problems[0].message).toBe('"Shoe" is not a service here');
});
