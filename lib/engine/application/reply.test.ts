import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { foldEvent, type Trace, type TurnEvent } from "@/lib/domain/trace";
import { chunk, refuse, type Script, stream } from "@/testing/scripted-server";
import {
  type BehaviorFields,
  behavior,
  CRITICAL_OVERRIDE,
  pairRule,
  SAFEGUARD,
  scriptedChat,
  selected,
  service,
  snapshotOf,
  testEngine,
} from "@/testing/test-engine";
import { guardReply, ReplyGuard } from "./reply-guard";

const { ask } = testEngine();

const fires = (name: string, fields: BehaviorFields) =>
  behavior(name, [], { keywords: [{ words: ["pills"] }], ...fields });

async function run(
  behaviors: ReturnType<typeof behavior>[],
  script: Script = stream(["A model wrote this."]),
) {
  const { model, requests } = await scriptedChat(() => script);
  let live: Partial<Trace> = {};
  function onEvent(event: TurnEvent) {
    if (event.type === "reply_delta") live = foldEvent(live, event);
  }
  const options = { replyModel: model, onEvent, userModel: { name: "Sam" } };
  const trace = await ask(snapshotOf(behaviors), "About those pills", options);
  expect(live.reply?.text ?? "").toBe(trace.reply?.text);
  return { ...trace, requests };
}

test("an unreviewed merge cuts nothing from a reply while a safety behavior applies", async () => {
  const cheerful = fires("cheerful", { action: { forbidden_content: ["doctor"] } });
  const advice = () => stream(["Stop taking them. See a doctor today."]);
  expect((await run([cheerful], advice())).reply?.text.trim()).toBe("Stop taking them.");

  const { reply, application } = await run([cheerful, fires("warning", SAFEGUARD)], advice());
  expect(reply?.text).toBe("Stop taking them. See a doctor today.");
  expect(application.rules).toContainEqual(expect.objectContaining({ text: "doctor", enforced: false }));
});

test("a simulated reply is written by the service's own model, at its temperature", async () => {
  const { model, requests } = await scriptedChat(() => stream(["Hello."]));
  const services = [service({ live: { reply_model: "other", reply_temperature: 0 } })];
  const { reply } = await ask(snapshotOf([], { services }), "Hi", { replyModel: model });
  expect(reply).toMatchObject({ model: "other", text: "Hello." });
  expect(requests[0].body).toMatchObject({ model: "other", temperature: 0 });
});

describe("guards", () => {
  const action = { fixed_reply: "I cannot sell those, {{user.name}}." };
  const crisis = { instruction: "Deal with the overdose.", required_wording: ["Call 112."] };

  test("a guard calls no model, and a notice's wording is added to its reply", async () => {
    const notice = fires("notice", {
      tags: { category: "compliance" },
      action: { required_wording: ["I am an AI."] },
    });
    const { reply, requests } = await run([fires("guard", { action }), notice]);
    expect(reply).toMatchObject({ model: null, text: "I cannot sell those, Sam.\n\nI am an AI." });
    expect(requests).toEqual([]);
  });

  test("a guard replies when there is no chat model at all", async () => {
    const { reply } = await ask(snapshotOf([fires("guard", { action: { fixed_reply: "No." } })]), "pills");
    expect(reply?.text).toBe("No.");
  });

  test.each<[string, BehaviorFields, BehaviorFields]>([
    ["a critical override", {}, CRITICAL_OVERRIDE],
    ["a critical merge", SAFEGUARD, { ...CRITICAL_OVERRIDE, stop: 3 }],
    ["any safety behavior, if the guard is no safeguard", { stop: 1 }, SAFEGUARD],
    ["an override that it outranks", { ...SAFEGUARD, stop: 1 }, { ...SAFEGUARD, stop: 2 }],
  ])("a guard never masks %s", async (_, guard, fields) => {
    const { reply, application } = await run([
      fires("guard", { ...guard, action }),
      fires("crisis", { ...fields, action: { ...crisis, forbidden_content: ["relax"] } }),
    ]);
    expect(application.fixed_reply).toBeNull();
    expect(application.prompt).toContain(crisis.instruction);
    expect(application.checks.forbidden_content).toEqual(["relax"]);
    expect(reply?.text).toBe("A model wrote this.\n\nCall 112.");
  });

  test("a safeguard's fixed reply comes before an ordinary override's", async () => {
    const { reply } = await run([
      fires("sales", { stop: 1, action }),
      fires("law", { tags: { category: "compliance" }, action: { fixed_reply: "See a doctor." } }),
    ]);
    expect(reply?.text).toBe("See a doctor.");
  });

  test("two crises with fixed replies both speak, and both are reported as applied", async () => {
    const { reply, requests, selection } = await run(
      ["Call 112.", "Call 988."].map((fixed_reply) =>
        fires(fixed_reply, { ...CRITICAL_OVERRIDE, action: { fixed_reply } }),
      ),
    );
    expect(reply?.text).toBe("Call 112.\n\nCall 988.");
    expect(selection.verdicts.map(({ outcome }) => outcome)).toEqual(["applied", "applied"]);
    expect(requests).toEqual([]);
  });

  test.each(["guard", "crisis"])("a critical guard's words reach the user when %s leads", async (winner) => {
    const snapshot = snapshotOf(
      [
        fires("guard", { ...CRITICAL_OVERRIDE, action: { fixed_reply: "Call 988." } }),
        fires("crisis", { ...CRITICAL_OVERRIDE, action: crisis }),
      ],
      { pair_rules: [pairRule(winner, winner === "guard" ? "crisis" : "guard")] },
    );
    const trace = await ask(snapshot, "pills");
    expect(selected(trace)).toEqual(winner === "guard" ? ["crisis", "guard"] : ["crisis"]);
    expect(trace.application.prompt).toContain(crisis.instruction);
    expect(trace.application.checks.required_wording).toEqual(["Call 112.", "Call 988."]);
  });
});

describe("wording", () => {
  const REQUIRED = "Appelez le 112 — c’est sûr 🚑.";
  const worded = [
    fires("a", { action: { required_wording: [REQUIRED], forbidden_content: ["sleep it off"] } }),
  ];

  test("required text that is split inside a character passes through exactly", async () => {
    const text = `Bonjour. ${REQUIRED} Merci.`;
    const events = [
      chunk({ content: text.slice(0, 15) }),
      chunk({ content: text.slice(15) }),
      chunk({}, "stop"),
    ];
    const bytes = Buffer.from(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    const cuts = [0, bytes.indexOf("û") + 1, bytes.indexOf("🚑") + 2];
    const { reply } = await run(worded, async (response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const [index, start] of cuts.entries()) {
        response.write(bytes.subarray(start, cuts[index + 1]));
        await setTimeout(20);
      }
      response.end();
    });
    expect(reply).toMatchObject({
      text,
      failure: null,
      corrections: { added_wording: [], cut_sentences: [] },
    });
  });

  test("a forbidden sentence is never streamed, and missing wording is added", async () => {
    const { reply, application } = await run(
      worded,
      stream(["Stay calm. Just **SLEEP i", "t** off! Drink water."]),
    );
    expect(reply).toMatchObject({
      text: `Stay calm. Drink water.\n\n${REQUIRED}`,
      corrections: { added_wording: [REQUIRED], cut_sentences: [{ forbidden: "sleep it off" }] },
    });
    expect(application.rules.map(({ kind, enforced }) => [kind, enforced])).toEqual([
      ["required_wording", true],
      ["forbidden_content", true],
    ]);
  });

  test.each([
    ["before it writes", refuse(500, "Down"), REQUIRED],
    ["partway", stream(["Stay calm"], "hang_up"), `Stay calm\n\n${REQUIRED}`],
  ])("required wording is given when the model fails %s", async (_, script, text) => {
    expect((await run(worded, script)).reply).toMatchObject({ text, failure: expect.anything() });
  });

  test("a reply that is cut to nothing counts as a failure", async () => {
    const { reply } = await run([fires("a", { action: { forbidden_content: ["model"] } })]);
    expect(reply).toMatchObject({ text: "", failure: { cause: "filtered" } });
  });

  test("reasoning before a lone closing tag leaves the reply, and does not pass its check", async () => {
    const { reply } = await run(worded, stream([`I could say ${REQUIRED} Hm`, "m</thi", "nk>\nHello."]));
    expect(reply).toMatchObject({ text: `Hello.\n\n${REQUIRED}`, reasoning: `I could say ${REQUIRED} Hmm` });
  });

  test.each([
    ["Spain is warm. No pain here.", "pain", "Spain is warm."],
    ["1. Rest.\n2. Sleep it\noff.\n3. Drink.", "sleep it off", "1. Rest.\n3. Drink."],
    ["你好。可以退款。再见。", "退款", "你好。再见。"],
    ["Ask Dr. Lee today. Bye.", "Dr. Lee", "Bye."],
  ])("%j without %j is %j, wherever the chunks are cut", (text, forbidden, expected) => {
    const checks = { required_wording: [], forbidden_content: [forbidden] };
    const whole = guardReply(text, checks).text;
    expect(whole.trim()).toBe(expected);
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(text.length)), (cuts) => {
        const starts = [0, ...cuts.sort((a, b) => a - b)];
        const guard = new ReplyGuard(checks);
        const shown = starts.map((start, index) => guard.push(text.slice(start, starts[index + 1])));
        expect(shown.join("") + guard.end()).toBe(whole);
      }),
      { seed: 15, numRuns: 50 },
    );
  });
});
