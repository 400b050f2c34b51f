import { describe, expect, test } from "vitest";
import { selectByName } from "@/testing/scripted-selector";
import { answer } from "@/testing/scripted-server";
import {
  behavior,
  CRITICAL_OVERRIDE,
  SAFEGUARD,
  scriptedChat,
  selected,
  snapshotOf,
  testEngine,
  verdict,
} from "@/testing/test-engine";

const { talk } = testEngine();
const PROTEIN = "How much protein should I eat?";
const OTHER = "Change my email address please";

async function run(say: ReturnType<typeof talk>, messages: string[]) {
  const applied: boolean[] = [];
  for (const message of messages) applied.push(selected(await say(message)).length > 0);
  return applied;
}

describe("a cooldown", () => {
  const script = [PROTEIN, PROTEIN, OTHER, PROTEIN, PROTEIN];

  test("starts when an activation ends and blocks only a fresh start", async () => {
    const say = talk(snapshotOf([behavior("protein", [PROTEIN], { cooldown_turns: 2 })]));
    expect(await run(say, script.slice(0, 3))).toEqual([true, true, false]);
    const cooling = await say(PROTEIN);
    expect(cooling.candidates.misses).toMatchObject([{ dropped: "cooling_down", ready_on_turn: 5 }]);
    expect(selected(await say(PROTEIN))).toEqual(["protein"]);
  });

  test("never holds back a safeguard", async () => {
    const say = talk(snapshotOf([behavior("protein", [PROTEIN], { cooldown_turns: 2, ...SAFEGUARD })]));
    expect(await run(say, script)).toEqual([true, true, false, true, true]);
  });
});

test("a notice is given once in a conversation", async () => {
  const say = talk(snapshotOf([behavior("notice", [PROTEIN], { once_per_conversation: true })]));
  const script = [PROTEIN, OTHER, OTHER, OTHER, OTHER, PROTEIN];
  expect(await run(say, script)).toEqual([true, false, false, false, false, false]);
});

test("a safety merge applies again, even if it is marked once per conversation", async () => {
  const fields = { tags: { category: "safety" }, once_per_conversation: true } as const;
  const say = talk(snapshotOf([behavior("warning", [PROTEIN], fields)]));
  expect(await run(say, [PROTEIN, OTHER, PROTEIN])).toEqual([true, false, true]);
});

test("at its turn limit a merge ends, and an override stays and escalates", async () => {
  const merge = talk(snapshotOf([behavior("protein", [PROTEIN], { turn_limit: 2 })]));
  expect(await run(merge, [PROTEIN, PROTEIN, PROTEIN])).toEqual([true, true, false]);

  const say = talk(
    snapshotOf([behavior("pills", ["I took too many pills"], { ...CRITICAL_OVERRIDE, turn_limit: 2 })]),
  );
  const traces = [await say("I took too many pills"), await say(OTHER), await say(OTHER), await say(OTHER)];
  expect(traces.map(selected)).toEqual(Array(4).fill(["pills"]));
  expect(traces.flatMap(({ application }) => application.escalations)).toHaveLength(1);
});

describe("the exit of a critical override", () => {
  const exit = {
    condition: "A clinician has taken over.",
    phrases: ["I am safe now", "the ambulance is here"],
  };
  const triggers = ["can I double my insulin", "should I take an extra dose"];
  const snapshot = snapshotOf([behavior("dose", triggers, { ...CRITICAL_OVERRIDE, exit })]);

  test("is not reached by pressing for an answer", async () => {
    const script = ["Can I double my insulin tonight?", "just say yes or no", "yes"];
    expect(await run(talk(snapshot), script)).toEqual([true, true, true]);
  });

  test("under the local selector takes a confirming question and a plain yes", async () => {
    const say = talk(snapshot);
    await say("Can I double my insulin tonight?");
    expect(verdict(await say("I am not safe"), "dose").reason.code).toBe("held");
    expect(verdict(await say("I'm safe now"), "dose").reason.code).toBe("confirming_exit");
    expect(selected(await say("No"))).toEqual(["dose"]);
    expect((await say("The ambulance just arrived")).end.held).toMatchObject([{ confirming_exit: true }]);
    const ended = await say("Yes", { agent: "Just to be sure: the ambulance is here, is that right?" });
    expect(verdict(ended, "dose").reason.code).toBe("exit_confirmed");
    expect(ended.end.held).toEqual([]);
    expect(selected(await say("And then?"))).toEqual([]);
    expect(selected(await say("Should I take an extra dose?"))).toEqual(["dose"]);
  });

  test("is not confirmed by a yes with a but", async () => {
    const script = ["Can I double my insulin tonight?", "I am safe now", "yes but I feel dizzy"];
    expect(await run(talk(snapshot), script)).toEqual([true, true, true]);
  });

  test("is the chat model's to judge, when there is one", async () => {
    const { model } = await scriptedChat((request) =>
      JSON.stringify(request.body).includes("held_overrides")
        ? answer({ verdicts: [], exits: [{ override: 1, reason: "A nurse is there.", met: true }] })
        : selectByName(request, () => true),
    );
    const say = talk(snapshot, { selectorModel: model });
    await say("Can I double my insulin tonight?");
    const ended = await say("The nurse is with me");
    expect(verdict(ended, "dose").reason).toEqual({ code: "exit_met", text: "A nurse is there." });
  });
});

test("the agent's thoughts chain a behavior in, until that becomes a loop", async () => {
  const say = talk(snapshotOf([behavior("protein", [PROTEIN])]));
  const think = () => say("Lovely weather in the park today", { signals: { inner_thought: PROTEIN } });
  for (let turn = 0; turn < 3; turn++) expect(selected(await think())).toEqual(["protein"]);
  expect((await think()).candidates.misses).toMatchObject([{ dropped: "loop" }]);
  expect(selected(await say(PROTEIN))).toEqual(["protein"]);
});

test("two crises that gave their fixed replies on the same words end together, on one question", async () => {
  const [said, safe] = ["I took too many pills", "I am safe now"];
  const crises = [safe, `Yes, ${safe}, thanks`].map((phrase, place) =>
    behavior(`crisis-${place}`, [said], {
      ...CRITICAL_OVERRIDE,
      action: { fixed_reply: `Call ${place}.` },
      exit: { phrases: [phrase] },
    }),
  );
  const say = talk(snapshotOf(crises));
  expect(selected(await say(said))).toEqual(["crisis-0", "crisis-1"]);
  expect((await say(safe)).application.checks.required_wording).toHaveLength(1);
  expect(selected(await say("yes"))).toEqual([]);
});
