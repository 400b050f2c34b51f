import { expect, test, vi } from "vitest";
import { changeAccess, findPerson } from "@/db/account-store";
import { behavior } from "@/testing/test-engine";
import { key, MERGE, OVERRIDE, reviewTeams } from "@/testing/test-review";

const team = reviewTeams();
const says = (instruction: string) => ({ action: { instruction } });
const merge = (name: string, triggers: string[], fields = {}) =>
  behavior(name, triggers, { ...MERGE, ...fields }).content;
const NEEDS_APPROVAL = /^409 .*needs a reviewer's approval/;

async function disable({ database }, email: string) {
  await changeAccess(
    database,
    (await findPerson(database, email)).id,
    { is_disabled: true },
    "admin@example.com",
  );
}

test.each([
  ["merge", says("Take a pill.")],
  ["override", OVERRIDE],
])("a rejected %s stays rejected in a new change, and through an edit and back", async (_, fields) => {
  const { designer, reviewer, person } = await team();
  const first = await designer.propose("sleep", fields);
  await reviewer.judge(first, "rejected");
  await designer.post(`/changes/${first}/withdrawal`);
  await designer.save("sleep", { description: "Another." });
  await designer.save("sleep", { description: "" });

  const { blockers } = await designer.post("/changes/preflight", { items: [key("sleep")] });
  expect(blockers).toMatchObject([{ message: '"sleep" was rejected.' }]);
  const second = await designer.submit("sleep");
  expect((await (await person("admin")).approve(second)).items[0]).toMatchObject({
    status: "rejected",
    verdicts: expect.arrayContaining([expect.objectContaining({ decision: "rejected", change: first })]),
  });
  await expect(designer.publish(second)).rejects.toThrow(/was rejected/);
  await reviewer.approve(second);
  await designer.publish(second);
});

test("a request for changes outlasts a full stop, and ends once an approved edit is live", async () => {
  const { designer, reviewer, person } = await team();
  const change = await designer.propose("sleep", says("Take a pill"));
  await reviewer.judge(change, "changes_requested");
  await designer.save("sleep", says("Take a pill."));
  await expect(designer.publish(change)).rejects.toThrow(NEEDS_APPROVAL);
  expect((await designer.page(change)).items[0]?.reasons).toEqual([
    { code: "was_objected_to", message: "reviewer@example.com asked for changes to its v2: “I read it.”" },
  ]);
  await designer.save("sleep", says("See a doctor."));
  await (await person("admin")).approve(change);
  await designer.publish(change);
  await designer.publish(await designer.propose("sleep", says("See your doctor.")));
  await expect(designer.publish(await designer.propose("sleep", says("take a pill!")))).rejects.toThrow(
    NEEDS_APPROVAL,
  );
});

test("a rejected instruction is followed under another name", async () => {
  const { designer, reviewer, heldFor } = await team();
  await reviewer.judge(await designer.propose("sleep", says("Take a pill.")), "rejected");
  expect(await heldFor("walks", merge("walks", ["how far should I walk"], says("Take a pill")))).toEqual([
    "was_objected_to",
  ]);
});

test("the rejection of a reviewer who has left stands until another lifts it", async () => {
  const { designer, reviewer, person, studio } = await team();
  const change = await designer.propose("sleep", says("Take a pill."));
  await reviewer.judge(change, "rejected");
  await disable(studio, "reviewer@example.com");
  await expect(designer.publish(change)).rejects.toThrow(/was rejected/);
  await (await person("admin")).approve(change);
  await designer.publish(change);
});

test("what a rollback took out needs an approval to return, and nothing else does", async () => {
  const { designer, reviewer, heldFor, ship } = await team();
  await designer.publish(await designer.propose("sleep", says("Take a pill.")));
  await reviewer.post("/releases/1/rollback", { live: 2, reason: "Harmful." });
  expect(await heldFor("sleep", {})).toEqual(["was_rolled_back"]);
  expect(await heldFor("sleep", says("Take two pills."))).toEqual(["was_rolled_back"]);
  await designer.publish(await designer.propose("nutrition", says("Be brief.")));
  await ship("sleep", says("See a doctor."));
  await designer.publish(await designer.propose("sleep", says("See your doctor.")));
});

test.each(["before", "during"])(
  "an approval stops counting when its reviewer is disabled %s the gate's tests",
  async (moment) => {
    const { designer, reviewer, studio } = await team();
    const change = await designer.propose("overdose", says("Tell them to call 112."));
    await reviewer.approve(change);
    const leave = () => disable(studio, "reviewer@example.com");
    const spy = vi.spyOn(studio.models.similarity.bulk, "embedPhrases");
    if (moment === "before") await leave();
    else spy.mockImplementationOnce(leave);
    await expect(designer.publish(change)).rejects.toThrow(
      /^409 .*(needs a reviewer|stopped being a reviewer)/,
    );
    spy.mockRestore();
    expect((await designer.page(change)).items).toMatchObject([
      { status: "awaiting", earlier_review: { lapsed: true } },
    ]);
  },
);

test("a verdict that is sent twice is logged once", async () => {
  const { designer, reviewer } = await team();
  const change = await designer.propose("sleep", OVERRIDE);
  await Promise.all([reviewer.approve(change), reviewer.approve(change)]);
  expect((await reviewer.get("/audit?action=approved")).data).toHaveLength(1);
});

test("a reviewer's case follows the drafts into a new change, and the preview names it as the gate does", async () => {
  const { designer, reviewer } = await team();
  const first = await designer.propose("sleep", says("Be brief."));
  const missed = { service_id: "main", messages: ["what a nice day"], behavior_id: "overdose", fires: true };
  await reviewer.post(`/changes/${first}/cases`, missed);
  const { blockers } = await designer.post(`/changes/${first}/preflight`, { items: [key("sleep")] });
  expect(blockers).toMatchObject([{ code: "kept_case" }]);
  await designer.post(`/changes/${first}/withdrawal`);

  const second = await designer.submit("sleep");
  expect((await designer.page(second)).items).toHaveLength(2);
  await expect(designer.publish(second, [key("sleep")])).rejects.toThrow(blockers[0].message);
  await reviewer.call("PUT", `/changes/${second}`, { title: "Without", items: [key("sleep")] });
  await designer.publish(second);
});

test("a merge that takes a case from a protected behavior needs review, alone or beside an approved item", async () => {
  const { designer, reviewer, ship, heldFor } = await team();
  const example = "how much protein should I eat after a long run";
  await ship("nutrition", {
    action: { instruction: "Offer a visit.", add_tools: ["book_visit"] },
    examples: [example],
  });
  const thief = merge("running", [example, "what should I eat after a long run", "protein after a run"]);
  expect(await heldFor("running", thief)).toEqual(["takes_case"]);

  await designer.save("nutrition", { description: "Clearer." });
  await designer.save("walks", merge("walks", ["which shoes suit a muddy path"]));
  const change = await designer.submit("nutrition", "running", "walks");
  const { items, ready } = await reviewer.approve(change, "nutrition");
  expect(items.find(({ id }) => id === "running")?.reasons[0]?.message).toBe(
    `With it, nutrition no longer fires on “${example}”.`,
  );
  expect(ready).toEqual([key("nutrition"), key("walks")]);
  await reviewer.approve(change, "running");
  await designer.publish(change);
});

test("a merge whose own trigger fires a safeguard needs review", async () => {
  const { ship, heldFor } = await team();
  await ship("overdose", { keywords: [{ words: ["foxglove"], match: "any" }] });
  expect(await heldFor("garden", merge("garden", ["when do I plant foxglove"]))).toEqual(["fires_safeguard"]);
});

test("a rollback's risks call a behavior by its name", async () => {
  const { reviewer, ship } = await team();
  await ship("7f3a", merge("walks", ["how far should I walk"]));
  await ship("scenarios/walk", {
    service: "main",
    is_safety: true,
    turns: [{ text: "how far should I walk", expect: { selected: ["7f3a"] } }],
  });
  const { risks } = await reviewer.post("/releases/1/rollback-preview");
  expect(risks[0]).toContain('"walks" should be selected');
});

test("a merge that a protected behavior waits for needs review from then on", async () => {
  const { designer, reviewer } = await team();
  const conditions = { rules: [{ on: "applied", values: ["sleep"] }] };
  const follower = await designer.propose("nutrition", { ...OVERRIDE, conditions });
  await reviewer.approve(follower);
  await designer.publish(follower);
  await expect(designer.publish(await designer.propose("sleep", says("Dim the lights.")))).rejects.toThrow(
    NEEDS_APPROVAL,
  );
});

test("a merge two steps before a protected behavior in a cascade needs review too", async () => {
  const { designer, ship, heldFor } = await team();
  const after = (id: string) => ({ conditions: { rules: [{ on: "applied", values: [id] }] } });
  await designer.publish(await designer.propose("walks", merge("walks", ["how far should I walk"])));
  await designer.publish(await designer.propose("sleep", after("walks")));
  await ship("nutrition", { ...OVERRIDE, ...after("sleep") });
  expect(await heldFor("walks", says("Start slowly."))).toContain("followed");
});

/** A change to the merge `sleep`, and the case that a reviewer added to it. */
async function withKeptCase(message: string) {
  const made = await team();
  const change = await made.designer.propose("sleep", says("Be brief."));
  const kept = { service_id: "main", messages: [message], behavior_id: "sleep", fires: true };
  await made.reviewer.post(`/changes/${change}/cases`, kept);
  const { scenarios } = await made.studio.workspace();
  return { ...made, change, added: `scenarios/${scenarios.find(({ author }) => author !== "example")?.id}` };
}

test("a reviewer's case on a merge is made an ordinary scenario only with approval", async () => {
  const { designer, reviewer, change, added } = await withKeptCase("what is the capital of Peru");
  await designer.save(added, { is_safety: false });
  await expect(designer.publish(change)).rejects.toThrow(NEEDS_APPROVAL);
  await reviewer.approve(change, added);
  await designer.publish(change);
  await designer.publish(await designer.propose(added, { name: "Peru" }));
});

test("a reviewer's case still binds its merge after their rollout is ended", async () => {
  const { designer, reviewer, change } = await withKeptCase("I can't fall asleep");
  await reviewer.approve(change);
  await designer.post(`/changes/${change}/publication`, { share: 10 });
  await designer.post("/rollouts/2/end", { reason: "" });
  const again = await designer.propose("sleep", {
    conversation_triggers: ["which pillow should I buy"],
    threshold: 0.99,
  });
  await expect(designer.publish(again, [key("sleep")])).rejects.toThrow(/^409 .*Only a reviewer/);
  await reviewer.approve(again);
  await expect(designer.publish(again)).rejects.toThrow(/fires on: I can't fall asleep" fails/);
});

test("a reviewer's case holds nothing back once it is live, or retired and then rolled back", async () => {
  const { designer, reviewer, ship, live, change, added } = await withKeptCase("I can't fall asleep");
  await reviewer.approve(change);
  await designer.publish(change);
  await designer.save(added, { is_archived: true });
  await designer.publish(await designer.propose("sleep", says("Be briefer.")));
  await ship(added, {});
  await reviewer.post("/releases/1/rollback", { live: 4, reason: "Harmful." });
  await ship("sleep", says("Be kind."));
  expect((await live("sleep"))?.content.action.instruction).toBe("Be kind.");
});

test("a case that a reviewer published without binds that merge no more", async () => {
  const { designer, reviewer, live, change } = await withKeptCase("what is the capital of Peru");
  await reviewer.publish(change, [key("sleep")]);
  await designer.publish(await designer.propose("sleep", says("Be briefer.")));
  expect((await live("sleep"))?.content.action.instruction).toBe("Be briefer.");
});
