import { expect, test } from "vitest";
import { addDecisions } from "@/db/decision-store";
import { sampleDecision } from "@/testing/sample-decision";
import { reviewTeams } from "@/testing/test-review";

const team = reviewTeams();
const SECRET = "I can't fall asleep in zanzibar";
const plan = { service_id: "main", script: { turns: [{ text: SECRET }] } };
const rerunOf = (id: string) => ({ ...plan, origin: { id, kind: "rerun", shared_turns: 0 } });

async function withCopies(fields = {}) {
  const made = await team();
  const text = { messages: [{ role: "user", text: SECRET }], reply: null, prompt: null };
  const decision = sampleDecision({ service_id: "main", conversation_id: "c1", text, ...fields });
  await addDecisions(made.studio.database, [decision]);
  await made.designer.post("/conversations/copy", { ...plan, decision_id: decision.id });
  await made.talk("copy", "", { speaker: "script" });
  await made.designer.post("/conversations/rerun", rerunOf("copy"));
  const isStored = () => made.studio.database.$client.serialize().includes("zanzibar");
  return { ...made, decision, isStored, viewer: await made.person("viewer") };
}

const listedFor = async (who) => (await who.get("/conversations")).data;

test("a viewer reads no copy of a real conversation, by any route", async () => {
  const { designer, viewer, decision } = await withCopies();
  expect([(await listedFor(designer)).length, await listedFor(viewer)]).toEqual([2, []]);
  for (const path of ["copy", "rerun", "copy/turns/1/trace", "copy/turns/1/placement?behavior=sleep"])
    await expect(viewer.get(`/conversations/${path}`)).rejects.toThrow(/^403/);
  const turn = { speaker: "script", after_turn: 0, service_id: "main" };
  await expect(viewer.post("/conversations/rerun/turns", turn)).rejects.toThrow(/^403/);
  for (const body of [rerunOf("copy"), { ...plan, decision_id: decision.id }])
    await expect(viewer.post("/conversations/mine", body)).rejects.toThrow(/^403/);

  const change = await designer.propose("sleep", { is_active: false });
  const impactFor = async (who) =>
    (await who.post(`/changes/${change}/impact`)).turns.flatMap(({ source }) =>
      source.kind === "scenario" ? [] : source.id,
    );
  expect([await impactFor(designer), await impactFor(viewer)]).toEqual([
    expect.arrayContaining(["copy"]),
    [],
  ]);
});

test.each(["deletion", "retention"])("copies of a real conversation go with it, by %s", async (cause) => {
  const { studio, designer, person, isStored } = await withCopies({ at: "2020-01-01T00:00:00.000Z" });
  expect(isStored()).toBe(true);
  if (cause === "retention") await studio.recorder.prune();
  else await (await person("admin")).call("DELETE", "/insights/conversations?conversation_id=c1");
  expect([await listedFor(designer), isStored()]).toEqual([[], false]);
  await expect(designer.post("/conversations/stale", rerunOf("copy"))).rejects.toThrow(/^404/);
});

test("a copy of a batch's turn is kept from viewers too", async () => {
  const { viewer } = await withCopies({ traffic: "batch:1:live" });
  expect(await listedFor(viewer)).toEqual([]);
});

test("a viewer deletes only their own conversations", async () => {
  const { designer, person } = await team();
  const viewer = await person("viewer");
  await viewer.post("/conversations/mine", plan);
  await viewer.post("/conversations/again", rerunOf("mine"));
  await designer.post("/conversations/theirs", rerunOf("mine"));
  for (const path of ["theirs", "theirs/script"])
    await expect(viewer.call("DELETE", `/conversations/${path}`)).rejects.toThrow(/^403/);
  expect(await viewer.get("/conversations/mine/copies")).toEqual(["again"]);
  await viewer.request("DELETE", "/api/studio/conversations/mine?copies=delete");
  expect(await listedFor(viewer)).toMatchObject([{ id: "theirs" }]);
});

test("pages of conversations neither repeat nor skip one when another is started meanwhile", async () => {
  const { designer } = await team();
  for (const id of ["a", "b", "c"]) await designer.post(`/conversations/${id}`, plan);
  const first = await designer.get("/conversations?limit=2");
  await designer.post("/conversations/d", plan);
  const second = await designer.get(`/conversations?limit=2&cursor=${first.next_cursor}`);
  expect([...first.data, ...second.data].map(({ id }) => id)).toEqual(["c", "b", "a"]);
  expect(second.next_cursor).toBeNull();
});
