import { expect, test } from "vitest";
import { continuitySchema } from "@/lib/domain/continuity";
import { measureTurns, replay, rosterFor, runTurn } from "@/lib/engine";
import { withFacts } from "@/lib/engine/light";
import { behavior, selected, snapshotOf, testEngine } from "@/testing/test-engine";

const { talk, ask, similarity } = testEngine();
const [STRESSED, UNWIND, PARCEL] = ["I am so stressed at work", "How can I unwind?", "Where is my parcel?"];
const FACT = "Has been under stress";
const snapshot = snapshotOf([
  behavior("stress", [STRESSED], { action: { instruction: "Listen.", remember: [FACT] } }),
  behavior("delivery", [PARCEL]),
  behavior("breathing", [UNWIND], {
    conditions: {
      rules: [
        { on: "applied", values: ["stress"] },
        { on: "applied", is: "none_of", values: ["breathing"] },
      ],
    },
  }),
]);

test("a replay lets a behavior follow another as a turn does, under thresholds that change the history", async () => {
  const roster = await rosterFor({ snapshot, serviceId: "main" }, similarity);
  const under = (threshold: number) => ({ ...roster, thresholds: { ...roster.thresholds, threshold } });
  const turns = ["Work makes me very stressed", UNWIND].map((text) => ({ role: "user" as const, text }));
  const measured = await measureTurns(under(1), [{ id: "talk", turns }], similarity);
  const names = (played: typeof measured) => played.map(({ applied }) => applied.map(({ ref }) => ref.name));
  expect(names(measured)).toEqual([[], []]);
  expect(names(await replay(roster, measured, similarity))).toEqual([["stress"], ["breathing"]]);
});

test("a behavior follows another, however long ago that applied, and only until it has applied itself", async () => {
  const say = talk(snapshot);
  expect(selected(await say(UNWIND))).toEqual([]);
  await say(STRESSED);
  for (let turn = 0; turn < 5; turn++) await say(PARCEL);
  const followed = await say(UNWIND);
  expect(selected(followed)).toEqual(["breathing"]);
  expect(followed.end.continuity.applied).toEqual(["stress", "breathing"]);
  await say(PARCEL);
  expect(selected(await say(UNWIND))).not.toContain("breathing");
});

test("a continuity from before there were such conditions counts its recent behaviors", async () => {
  const continuity = continuitySchema.parse({
    turn: 1,
    activations: [{ behavior_id: "stress", first_turn: 1, last_turn: 1 }],
  });
  const messages = [STRESSED, UNWIND].map((text) => ({ role: "user" as const, text }));
  const trace = await runTurn(
    { snapshot, serviceId: "main", messages, continuity },
    { similarity, now: () => 0 },
  );
  expect(selected(trace)).toContain("breathing");
});

test("a fact is handed over while its behavior applies, until the user model holds it", async () => {
  const userModel = { memories: "Lives alone" };
  expect((await ask(snapshot, PARCEL, { userModel })).end.remember).toBeUndefined();
  const { remember = [] } = (await ask(snapshot, STRESSED, { userModel })).end;
  const stored = withFacts(userModel, remember);
  expect(stored).toEqual({ memories: ["Lives alone", FACT] });
  expect((await ask(snapshot, STRESSED, { userModel: stored })).end.remember).toBeUndefined();
});
