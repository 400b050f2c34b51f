import { expect, test } from "vitest";
import { deleteDecisionsOf } from "@/db/decision-store";
import { listTestSets } from "@/db/test-store";
import type { ImportPreview } from "@/lib/authoring/imports/run-import";
import { contentHash } from "@/lib/domain/content-hash";
import { REAL_TRAFFIC } from "@/lib/domain/decision";
import { testImports } from "@/testing/test-imports";

type Studio = Awaited<ReturnType<typeof testImports>>;

const workspaceFile = (content: object) => ({ "workspace.json": { format_version: 1, ...content } });

/** Gives the preview that was confirmed. */
async function updateAll({ preview, run }: Studio, content: object): Promise<ImportPreview> {
  const files = workspaceFile(content);
  const { entries }: ImportPreview = await preview(files);
  const settings = { choices: Object.fromEntries(entries.map(({ key }) => [key, "replace"])) };
  const confirmed = await preview(files, settings);
  await run(files, settings);
  return confirmed;
}

async function hashesOf({ studio }: Studio) {
  const { behaviors } = await studio.workspace();
  return Object.fromEntries(behaviors.map(({ id, content }) => [id, contentHash(content)]));
}

const withTests = (tests: object[]) => ({
  services: [{ name: "shop" }],
  test_sets: [{ name: "Emails", tests }],
});
const storedTests = async ({ studio }: Studio) =>
  (await listTestSets(studio.database)).flatMap(({ tests }) => tests);

test("a test of a conversation that was deleted since does not come back", async () => {
  const here = await testImports();
  const said = (text: string, conversation_id: string, at = "2020-01-01T00:00:00.000Z") => ({
    text,
    is_real: true,
    said_in: { conversation_id, at },
  });
  const which = { conversation_id: "c1", service_id: "shop", traffics: REAL_TRAFFIC };
  await deleteDecisionsOf(here.studio.database, which, "admin");

  const { notes, entries } = await updateAll(here, withTests([said("private", "c1")]));
  expect(await storedTests(here)).toEqual([]);
  expect(notes.at(-1)).toMatchObject({ effect: "dropped", field: "tests", items: ["Emails"] });
  expect(entries.map(({ kind }) => kind)).toEqual(["services"]);
  const later = said("later", "c1", "2999-01-01T00:00:00.000Z");
  await updateAll(here, withTests([said("private", "c1"), said("other", "c2"), later]));
  expect((await storedTests(here)).map(({ text }) => text)).toEqual(["other", "later"]);
});

test("an undecided row leaves a label that was given since", async () => {
  const here = await testImports();
  await updateAll(here, withTests([{ text: "hello", expected: "" }]));
  await updateAll(here, withTests([{ text: "hello" }, { text: "bye" }]));
  expect(await storedTests(here)).toMatchObject([
    { text: "hello", expected: "" },
    { text: "bye", expected: null },
  ]);
});

const SUCCESSOR = { id: "b2", name: "refunds", triggers: ["money back"] };

test.each([
  ["archiving", { id: "b1", name: "refunds", is_archived: true }],
  ["archiving one whose id is its name", { id: "refunds", name: "refunds", is_archived: true }],
  ["renaming", { id: "b1", name: "old refunds" }],
])("a name that is freed by %s is taken in the same import, in either order", async (_, freeing) => {
  const from = await testImports();
  await updateAll(from, { behaviors: [freeing, SUCCESSOR] });
  for (const behaviors of [
    [freeing, SUCCESSOR],
    [SUCCESSOR, freeing],
  ]) {
    const to = await testImports();
    await to.save(`behaviors/${freeing.id}`, { name: "refunds" });
    expect((await to.preview(workspaceFile({ behaviors }))).invalid).toEqual([]);
    expect((await updateAll(to, { behaviors })).invalid).toEqual([]);
    expect(await hashesOf(to)).toEqual(await hashesOf(from));
  }
});

test("two can swap names, and a name whose holder is kept or refused stays taken", async () => {
  const here = await testImports();
  const named = (names: Record<string, string>) => ({
    behaviors: Object.entries(names).map(([id, name]) => ({ id, name })),
  });
  await updateAll(here, named({ b1: "a", b2: "b", b3: "c" }));
  expect((await updateAll(here, named({ b1: "b", b2: "a" }))).invalid).toEqual([]);
  expect((await here.behavior("a"))?.id).toBe("b2");

  const chain = named({ b4: "a", b2: "c" });
  const kept = await here.preview(workspaceFile(chain), { choices: { "behaviors/b2": "keep" } });
  expect(kept.invalid).toMatchObject([{ name: "a" }]);
  expect((await updateAll(here, chain)).invalid).toMatchObject([{ name: "a" }, { name: "c" }]);
});

test("a pair rule can take the place of its archived opposite", async () => {
  const here = await testImports();
  const behaviors = [{ name: "a" }, { name: "b" }];
  const old = { id: "r1", winner: "a", loser: "b" };
  await updateAll(here, { behaviors, pair_rules: [old] });
  const pair_rules = [
    { id: "r0", winner: "b", loser: "a" },
    { ...old, is_archived: true },
  ];
  expect((await updateAll(here, { behaviors, pair_rules })).invalid).toEqual([]);
});
