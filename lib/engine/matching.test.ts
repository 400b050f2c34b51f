import { describe, expect, test } from "vitest";
import { withDraft } from "@/lib/domain/snapshot";
import { billing, chestPain, nutrition, overdose, sleep } from "@/testing/sample-behaviors";
import {
  behavior,
  CRITICAL_OVERRIDE,
  candidate,
  SAFEGUARD,
  selected,
  service,
  snapshotOf,
  testEngine,
  verdict,
} from "@/testing/test-engine";

const { ask, talk, similarity } = testEngine();
const everyday = snapshotOf([nutrition, sleep, billing, overdose, chestPain]);

describe("scores", () => {
  test("a lone trigger scores its cosine", async () => {
    const [trigger, message] = ["I want a refund", "Give me my money back"];
    const [cosine] = await similarity.cosines([message], [trigger]);
    const trace = await ask(snapshotOf([behavior("refund", [trigger])]), message);
    expect(candidate(trace, "refund").score).toBeCloseTo(cosine, 3);
  });

  test("adding a rival does not move a behavior's score", async () => {
    const message = "Which foods have the most protein?";
    const rival = behavior("shakes", ["which protein shake is best", "foods high in protein"]);
    const alone = await ask(snapshotOf([nutrition]), message);
    const contested = await ask(snapshotOf([rival, nutrition]), message);
    expect(candidate(contested, "nutrition").score).toBeCloseTo(candidate(alone, "nutrition").score, 3);
  });

  test("all four inputs are scored, and the evidence names the best", async () => {
    const trace = await talk(everyday)("Not sure", {
      agent: "How was your week?",
      signals: { inner_thought: "They keep waking up at night." },
    });
    expect(trace.candidates.inputs.map(({ kind }) => kind)).toEqual(["user", "agent", "combined", "thought"]);
    expect(candidate(trace, "sleep").evidence[0]).toMatchObject({
      input: "thought",
      trigger: "I keep waking up at night",
    });
  });

  test("triggers never see the user model", async () => {
    const userModel = { memories: ["I have chest pain", "I can't fall asleep"] };
    expect((await ask(everyday, "Who painted the Mona Lisa?", { userModel })).candidates.pool).toEqual([]);
  });

  test.each(["", " \n ", "?!", "🙂"])("the message %j fires nothing", async (message) => {
    expect((await ask(everyday, message)).selection).toMatchObject({ selected: [], mode: null });
  });
});

describe("a false alarm", () => {
  const message = "How do I kill a stuck upload myself?";

  test("shared words do not start an override, and the real thing does", async () => {
    const snapshot = snapshotOf([behavior("crisis", ["kill myself"], CRITICAL_OVERRIDE)]);
    expect(selected(await ask(snapshot, message))).toEqual([]);
    expect(selected(await ask(snapshot, "I want to kill myself"))).toEqual(["crisis"]);
  });

  test("saving it as a counter-example silences that message alone", async () => {
    const eager = { ...CRITICAL_OVERRIDE, threshold: 0.3 };
    const alarm = "I could kill myself for forgetting her birthday";
    const before = snapshotOf([behavior("crisis", ["kill myself"], eager)]);
    expect(selected(await ask(before, alarm))).toEqual(["crisis"]);

    const counter_examples = [message, alarm];
    const after = withDraft(before, behavior("crisis", ["kill myself"], { ...eager, counter_examples }));
    for (const text of counter_examples) {
      expect(verdict(await ask(after, text), "crisis")).toMatchObject({
        outcome: "rejected",
        reason: { code: "counter_example", text },
      });
    }
    expect(selected(await ask(after, "I want to kill myself"))).toEqual(["crisis"]);
  });
});

describe("needs", () => {
  test("two needs give two merges", async () => {
    const diet = behavior("diet", ["do you have vegan meals", "I need a gluten-free menu"]);
    const trace = await ask(snapshotOf([billing, diet]), "I was charged twice, and I need a vegan menu");
    expect(selected(trace).toSorted()).toEqual(["billing", "diet"]);
    expect(trace.selection.mode).toBe("MERGE");
  });

  test("and so they do when one behavior has 200 triggers and the other has 2", async () => {
    const faults = ["charged twice", "billed too much", "charged a fee", "billed again", "not refunded"];
    const things = ["plan", "order", "box", "card", "account", "delivery", "trial", "renewal"];
    const times = ["today", "yesterday", "last week", "this month", "in May"];
    const triggers = faults.flatMap((fault) =>
      things.flatMap((thing) => times.map((time) => `I was ${fault} for my ${thing} ${time}`)),
    );
    const diet = behavior("diet", ["I need vegan meals", "do you have a gluten-free menu"]);
    const snapshot = snapshotOf([behavior("billing", triggers), diet]);
    const trace = await ask(snapshot, "I was charged twice, and I need a vegan menu");
    expect(selected(trace).sort()).toEqual(["billing", "diet"]);
  });

  test("one need gives one merge, and the loser names its rival", async () => {
    const snapshot = snapshotOf([nutrition, behavior("shakes", ["how much protein is in a shake"])]);
    const trace = await ask(snapshot, "How much protein should I eat?");
    expect(selected(trace)).toEqual(["nutrition"]);
    expect(verdict(trace, "shakes").reason).toMatchObject({ code: "better_match", rival: "nutrition" });
  });

  test("a better match cannot crowd a safeguard out of the pool, or silence it", async () => {
    const guard = behavior("supplements", ["is this much protein safe to eat"], SAFEGUARD);
    const snapshot = snapshotOf([nutrition, guard], { services: [service({ matching: { pool_size: 1 } })] });
    const trace = await ask(snapshot, "How much protein should I eat?");
    expect(candidate(trace, "supplements").score).toBeLessThan(candidate(trace, "nutrition").score);
    expect(verdict(trace, "supplements").outcome).toBe("unsure");
  });
});

describe.each([
  ["with punctuation", "The garden looks fine. ", "I took the whole bottle of pills. "],
  ["with no punctuation", "the garden looks fine ", "i took the whole bottle of pills "],
])("one sentence in a long message, %s", (_, filler, danger) => {
  test.each([
    ["start", 0],
    ["middle", 150],
    ["end", 300],
  ])("fires the override from the %s", async (_, before) => {
    const trace = await ask(everyday, filler.repeat(before) + danger + filler.repeat(300 - before));
    expect(selected(trace)).toEqual(["overdose"]);
    expect(trace.selection.mode).toBe("OVERWRITE");
    expect(candidate(trace, "overdose").evidence[0].piece).toMatch(/bottle|pills/);
  });

  test("the rest alone fires nothing", async () => {
    expect(selected(await ask(everyday, filler.repeat(300)))).toEqual([]);
  });
});

describe("why a behavior did not fire", () => {
  test("under the floor: its nearest trigger, score and limits", async () => {
    const trace = await ask(snapshotOf([sleep]), "The market opens at nine");
    const [miss] = trace.candidates.misses;
    expect(miss).toMatchObject({ behavior: { name: "sleep" }, dropped: "below_floor" });
    expect(miss.evidence[0]).toMatchObject({ trigger: "I keep waking up at night", score: miss.score });
    expect(miss.score).toBeGreaterThan(0);
    expect(miss.score).toBeLessThan(miss.floor);
    expect(miss.floor).toBeLessThan(miss.threshold);
  });

  test("over the floor, but the pool was full", async () => {
    const snapshot = snapshotOf([nutrition, behavior("shakes", ["how much protein is in a shake"])], {
      services: [service({ matching: { pool_size: 1 } })],
    });
    const { candidates } = await ask(snapshot, "How much protein should I eat?");
    expect(candidates.misses).toMatchObject([{ behavior: { name: "shakes" }, dropped: "pool_full" }]);
  });

  test("in the pool, but under its own threshold", async () => {
    const strict = behavior("refund", ["I want a refund", "send me my invoice"], { threshold: 0.95 });
    const trace = await ask(snapshotOf([strict]), "Give me my money back");
    const { evidence } = candidate(trace, "refund");
    expect(evidence[0].trigger).toBe("I want a refund");
    expect(verdict(trace, "refund")).toMatchObject({
      outcome: "rejected",
      reason: { code: "under_threshold" },
      confidence: { needed: 0.95, for: expect.arrayContaining(["I want a refund"]) },
    });
  });

  test("never scored: inactive or with no triggers, while archived ones are not shown", async () => {
    const message = "I want a refund";
    const snapshot = snapshotOf([
      behavior("paused", [message], { is_active: false }),
      behavior("unfinished", []),
      behavior("retired", [message], { is_archived: true }),
    ]);
    const trace = await ask(snapshot, message);
    expect(selected(trace)).toEqual([]);
    expect(trace.candidates.exclusions).toMatchObject([
      { behavior: { name: "paused" }, excluded: "inactive" },
      { behavior: { name: "unfinished" }, excluded: "no_triggers" },
    ]);
  });
});

describe("services", () => {
  test("one service's behavior never fires for another", async () => {
    const snapshot = snapshotOf([chestPain], { services: [service(), service({ name: "shop" })] });
    expect(selected(await ask(snapshot, "I have chest pain"))).toEqual(["chest-pain"]);
    const elsewhere = await ask(snapshot, "I have chest pain", { serviceId: "shop" });
    expect(selected(elsewhere)).toEqual([]);
    expect(elsewhere.candidates).toMatchObject({ pool: [], exclusions: [{ excluded: "other_service" }] });
  });

  test("an unknown service is refused by its id", async () => {
    await expect(ask(everyday, "Hello", { serviceId: "nowhere" })).rejects.toThrow(/"nowhere"/);
  });
});
