import { expect, test } from "vitest";
import { withDraft } from "@/lib/domain/snapshot";
import { draftTarget } from "@/lib/quality/trials/draft-target";
import { behavior, SAFEGUARD, selected, snapshotOf, testEngine } from "@/testing/test-engine";
import { calibrateDraft } from "./calibrate-draft";
import { dealInto } from "./cases";
import { figuresOf, topConfusions } from "./outcomes";
import { withMatching } from "./play-cases";
import { sweep } from "./sweep";

const { similarity, ask } = testEngine();

const labelled = (label: string, texts: string[]) =>
  texts.map((text) => ({ id: text, turns: [{ role: "user" as const, text, behavior: label }] }));

const PARKING = ["Where can I park my car?", "How much does parking cost?"];
const FIRE = ["There is a fire in my room", "I can smell smoke", "The building is burning"];
const tea = behavior("tea", ["I would like some tea", "Can I get a hot drink?"]);
const parked = [
  "is parking free",
  "where do I leave the car",
  "do you have a car park",
  "can I park overnight",
  "any parking spots nearby",
  "what do you charge to park",
];
const burning = [
  "my room is on fire",
  "smoke is coming under the door",
  "I see flames in the hall",
  "something is burning upstairs",
  "the kitchen caught fire",
  "the corridor is full of smoke",
];
const nothing = labelled("", [
  "reset my password",
  "is it raining",
  "book a massage",
  "I lost my scarf",
  "what time is checkout",
  "the wifi is slow",
]);

const targetOf = (draft: ReturnType<typeof behavior>, others = [tea]) =>
  draftTarget(snapshotOf(others), draft, "main");
const run = (target: ReturnType<typeof targetOf>, cases: typeof nothing) =>
  calibrateDraft(target, cases, { similarity });

test("a threshold that is too strict comes down, and the service's stays when no case tests it", async () => {
  const target = targetOf(behavior("parking", PARKING, { threshold: 0.95 }));
  const report = await run(target, [...labelled("parking", parked), ...nothing]);
  expect(report.behavior).toMatchObject({ before: 0.95, own: true });
  expect(report.service.changes).toEqual([]);
  expect(report.held_out.before).toMatchObject({ cases: 12, misses: 6 });
  // The weakest case is missed when it is the one held out, which shows that it was not fitted to.
  expect(report.held_out.after.misses).toBeGreaterThan(0);
  expect(report.held_out.after.misses).toBeLessThan(3);
  expect(report.curve.points.find(({ threshold }) => threshold === report.behavior.after)).toMatchObject({
    precision: 1,
    recall: 1,
  });
});

test("only cases that expect nothing let a threshold fall below the automatic one", async () => {
  const drinks = ["tea", "coffee", "cocoa", "milk", "soup"].flatMap((drink) =>
    ["is the % any good", "% for two", "no sugar in my %", "what does the % cost"].map((form) =>
      form.replace("%", drink),
    ),
  );
  const distant = ["my van is outside", "where does the motorbike go", "I am driving up tomorrow"];
  const cases = [...labelled("parking", [...parked, ...distant]), ...labelled("tea", drinks)];
  const target = targetOf(behavior("parking", PARKING));
  const blind = await run(target, cases);
  expect(blind.service.changes).toEqual([]);
  expect(blind.behavior.after).toBeGreaterThanOrEqual(blind.behavior.before);
  const informed = await run(target, [...cases, ...nothing]);
  expect(informed.behavior.after).toBeLessThan(informed.behavior.before);
  expect(informed.service.matching.threshold).toBeLessThan(informed.behavior.before);
});

test("on a few cases a safeguard's threshold can fall but not rise, even to stop false alarms", async () => {
  const cases = [...labelled("fire", burning), ...nothing, ...labelled("", ["Can I smoke on the balcony?"])];
  const strict = await run(targetOf(behavior("fire", FIRE, { ...SAFEGUARD, threshold: 0.99 })), cases);
  expect(strict.behavior.after).toBeLessThan(strict.behavior.before);
  expect(strict.held_out.after.cost).toBeLessThan(strict.held_out.before.cost);
  const loose = await run(targetOf(behavior("fire", FIRE, { ...SAFEGUARD, threshold: 0.3 })), cases);
  expect(loose.held_out.before.false_alarms).toBeGreaterThan(0);
  expect(loose.behavior).toMatchObject({ after: 0.3, own: false });
});

test("a sweep decides as `runTurn` does at each threshold, for a safeguard and for a merge", async () => {
  const texts = [...burning, ...parked, "a cup of tea please", "I burned my toast", "my room is too warm"];
  const drafts = [behavior("fire", FIRE, { ...SAFEGUARD, threshold: 0.9 }), behavior("parking", PARKING)];
  for (const draft of drafts) {
    const target = targetOf(draft, [tea, ...drafts]);
    const steps = await sweep(
      target,
      {
        movers: new Set([draft.id]),
        marks: [],
        summarize: (outcomes) =>
          new Map(outcomes.map(({ text, applied }) => [text, applied.map(({ name }) => name)])),
      },
      { cases: labelled("", texts), similarity, onTurn() {} },
    );
    for (const { threshold, summary } of steps.filter((_, position) => position % 13 === 7)) {
      const snapshot = withDraft(target.snapshot, { ...draft, content: { ...draft.content, threshold } });
      const traces = await Promise.all(texts.map((text) => ask(snapshot, text)));
      expect(texts.map((text) => summary.get(text))).toEqual(traces.map(selected));
    }
  }
});

test("repeats and unknown labels are left out, and named when too few cases remain", async () => {
  const cases = [
    ...labelled("parking", [...PARKING, "is parking free", "Is parking free?"]),
    ...labelled("prking", ["a"]),
  ];
  await expect(run(targetOf(behavior("parking", PARKING)), cases)).rejects.toThrow(
    /and 1 can be used.*: 3\..*prking/,
  );
});

test("one missed safeguard outweighs many false alarms", () => {
  const ref = { id: "fire", version: 1, name: "fire", stop: 1 as const, safeguard: true };
  const alarms = Array.from({ length: 10 }, () => ({ text: "", expected: null, applied: [ref] }));
  const miss = { text: "", expected: ref, applied: [] };
  expect(figuresOf([miss]).cost).toBeGreaterThan(figuresOf(alarms).cost);
  expect(topConfusions([...alarms, miss]).map(({ count }) => count)).toEqual([1, 10]);
});

test("each label is spread evenly over the parts", () => {
  const mixed = nothing.flatMap((none, position) => [
    none,
    ...labelled("parking", parked.slice(position, position + 1)),
  ]);
  const labels = dealInto(2, mixed).map(
    (part) => part.filter(({ turns }) => turns[0]?.behavior === "").length,
  );
  expect(labels).toEqual([3, 3]);
});

test("a label names its behavior whatever its case", async () => {
  const target = targetOf(behavior("parking", PARKING));
  const report = await run(target, [...labelled("Parking", parked), ...nothing]);
  expect(report.left_out.unknown).toBe(0);
  expect(report.held_out_behavior.before.wanted).toBe(parked.length);
});

test.each([
  ["this model", {}, []],
  ["another model", { floor: 0.2, threshold_model: "other" }, ["floor"]],
])("with settings for %s, what is saved differs only where the report says", async (_, stored, cleared) => {
  const draft = targetOf(behavior("parking", PARKING), [behavior("fire", FIRE, SAFEGUARD)]);
  const matching = { ...draft.snapshot.services[0].content.matching, ...stored };
  const hinted = [
    "it smells odd in here",
    "the alarm is ringing",
    "the door handle is hot",
    "sparks everywhere",
  ];
  const cases = [...labelled("fire", [...burning, ...hinted]), ...nothing];
  const { service } = await run(withMatching(draft, matching), cases);
  expect(service).toMatchObject({ changes: [{ setting: "safeguard_threshold" }], cleared });
  const written = Object.keys(matching).filter(
    (name) => name !== "threshold_model" && matching[name] !== service.matching[name],
  );
  expect(written).toEqual([...cleared, "safeguard_threshold"]);
});
