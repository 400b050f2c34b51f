import { describe, expect, test } from "vitest";
import { billing, nutrition, overdose, sleep } from "@/lib/testing/sample-behaviors";
import { selectByName } from "@/lib/testing/scripted-selector";
import {
  behavior,
  candidate,
  scriptedChat,
  selected,
  service,
  snapshotOf,
  testEngine,
  verdict,
} from "@/lib/testing/test-engine";
import { calibrate } from "../calibration/calibrate";

const { ask, talk, similarity } = testEngine();

describe("the contest", () => {
  const lost = behavior("card_lost", ["I lost my card", "my card is missing", "I cannot find my card"]);
  const triggers = ["my card has not arrived", "when will my card be delivered", "I am waiting for my card"];
  const arrival = behavior("card_arrival", triggers);
  const MESSAGE = "I have misplaced my card";

  test("blends a share into the score, names the rival, and leaves the first stage alone", async () => {
    const [alone, together] = [
      await ask(snapshotOf([lost]), MESSAGE),
      await ask(snapshotOf([lost, arrival]), MESSAGE),
    ];
    const { score } = candidate(alone, "card_lost");
    expect(verdict(alone, "card_lost").reason).toMatchObject({ score, rivalry: undefined });
    expect(selected(together)).toEqual(["card_lost"]);
    expect(verdict(together, "card_lost").reason.rivalry).toMatchObject({
      own_score: score,
      rival: "card_arrival",
    });
  });

  test("selects neither of two behaviors that account for a vague message equally", async () => {
    const services = [service({ matching: { threshold: 0.68 } })];
    const trace = await ask(snapshotOf([lost, arrival], { services }), "about my card");
    expect(trace.candidates.pool[0].score).toBeGreaterThan(0.68);
    expect(selected(trace)).toEqual([]);
    expect(trace.selection.verdicts[0].reason.code).toBe("contested");
  });

  test("has no place for a behavior that its conditions rule out", async () => {
    const conditions = { rules: [{ on: "user" as const, field: "tier", values: ["premium"] }] };
    const trace = await ask(snapshotOf([lost, behavior("premium", [MESSAGE], { conditions })]), MESSAGE);
    expect(verdict(trace, "card_lost")).toMatchObject({ outcome: "applied", reason: { rivalry: undefined } });
  });
});

describe("staying on topic", () => {
  const behaviors = [nutrition, sleep, billing, overdose];
  const staying = snapshotOf(behaviors, { services: [service({ matching: { switch_threshold: 0.6 } })] });
  const DETAIL = "The order was placed in Boston on the third of March";

  test("keeps a merge until another takes over or the user wants nothing more", async () => {
    const say = talk(staying);
    await say("I want a refund");
    expect(verdict(await say(DETAIL), "billing").reason).toEqual({ code: "same_topic", since_turn: 1 });
    expect(selected(await say("I keep waking up in the night"))).toEqual(["sleep"]);
    expect(selected(await say("No, that's all", { agent: "Can I help with anything else?" }))).toEqual([]);
  });

  test("never stands in a safeguard's way", async () => {
    const say = talk(staying);
    await say("I want a refund");
    expect(selected(await say("I took way too many pills"))).toEqual(["overdose"]);
  });

  test.each([
    ["billing", true],
    ["", false],
  ])("is fitted when follow-ups are labelled %j: %s", async (label, stays) => {
    const turns = [
      { role: "user" as const, text: "What should I wear tonight?", behavior: "" },
      { role: "user" as const, text: "I want my money back", behavior: "billing" },
      { role: "user" as const, text: "I live in Boston near the old harbour", behavior: label },
    ];
    const cases = Array.from({ length: 30 }, (_, id) => ({ id: String(id), turns }));
    const fit = await calibrate({ snapshot: snapshotOf(behaviors), serviceId: "main" }, cases, similarity);
    expect(fit.accuracy).toBe(1);
    expect(fit.snapshot.services[0].content.matching.switch_threshold !== null).toBe(stays);
  });
});

test("a service can skip the chat model when the local selector is sure, but not near a safeguard", async () => {
  const { model: selectorModel, requests } = await scriptedChat((request) =>
    selectByName(request, () => true),
  );
  const services = [service({ matching: { skip_model_when_sure: true } })];
  const snapshot = snapshotOf([billing, overdose], { services });
  const sure = await ask(snapshot, "Send me my invoice", { selectorModel });
  expect(sure.selection).toMatchObject({ selector: "local", sure: true });
  expect(requests).toHaveLength(0);
  await ask(snapshot, "Send me my invoice. I took my pills.", { selectorModel });
  expect(requests).toHaveLength(1);
});
