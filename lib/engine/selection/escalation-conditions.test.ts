import { describe, expect, test } from "vitest";
import type { Trace } from "@/lib/domain/trace";
import { rebuildContinuity } from "@/lib/engine";
import { selectByName } from "@/testing/scripted-selector";
import {
  behavior,
  CRITICAL_OVERRIDE,
  type ServiceFields,
  scriptedChat,
  service,
  snapshotOf,
  testEngine,
} from "@/testing/test-engine";

const { talk, ask, similarity } = testEngine();
const CHEST = "I have crushing chest pain";
const REFUND = "I want a refund for my order";
const emergency = behavior("emergency", [CHEST, "My chest is tight and my arm is numb"], {
  ...CRITICAL_OVERRIDE,
  exit: { phrases: ["The ambulance is on its way"] },
  conduct: {
    escalate_when: "They will not call for help.",
    escalate_examples: ["I'm not calling 911", "I don't want an ambulance", "I refuse to go to the hospital"],
    escalation_target: "Nurse",
  },
});
const refund = behavior("refund", [REFUND, "Can I get my money back?"], {
  conduct: { fallback: "escalate", escalation_target: "Billing" },
});
const ASKS_FOR_PERSON = {
  escalate_when: "They ask for a person.",
  escalate_examples: ["I want to talk to a real person", "Can I speak to a human, please?"],
  escalation_target: "Desk",
};
const withService = (fields: ServiceFields = {}) =>
  snapshotOf([emergency, refund], { services: [service(fields)] });
const raised = ({ application }: Trace) =>
  application.escalations.map(({ target, cause }) => ({ target, ...cause }));
const WILL_NOT_CALL = {
  target: "Nurse",
  code: "condition_met",
  behavior: "emergency",
  condition: "They will not call for help.",
};

describe("with no chat model", () => {
  test("a message like the examples calls the behavior's target, and again only after a turn without it", async () => {
    const say = talk(withService());
    expect(raised(await say(CHEST))).toEqual([]);
    const met = await say("No way, I don't want to call an ambulance");
    expect(raised(met)).toEqual([WILL_NOT_CALL]);
    expect(met.application.prompt).toContain("A hand-off to Nurse is called for");
    expect(raised(await say("I'm not calling 911"))).toEqual([]);
    await say("It really hurts");
    expect(raised(await say("I refuse to go to the hospital"))).toEqual([WILL_NOT_CALL]);
  });

  test.each([
    "I'm calling 911 now",
    "The ambulance is on its way",
    "It really hurts",
    "> I don't want an ambulance\nwhat now?",
  ])("%j calls nobody", async (text) => {
    const say = talk(withService());
    await say(CHEST);
    expect(raised(await say(text))).toEqual([]);
  });

  test("a behavior's condition is not in play before the behavior is", async () => {
    const trace = await ask(withService(), "I refuse to go to the hospital gift shop again");
    expect(trace.selection.conditions).toBeUndefined();
  });

  test("an emergency that has ended and returns can call again", async () => {
    const say = talk(withService());
    await say(`${CHEST}. I'm not calling 911`);
    await say("What is the weather like?", { signals: { end_overrides: ["emergency"] } });
    expect(raised(await say(`${CHEST}. I'm not calling 911`))).toEqual([WILL_NOT_CALL]);
  });

  test("the service's condition is met by a yes to the agent's offer, and not by a denial", async () => {
    const say = talk(withService({ conduct: ASKS_FOR_PERSON }));
    expect(raised(await say("I don't want to talk to a real person"))).toEqual([]);
    expect(raised(await say("Yes please", { agent: "Do you want to talk to a real person?" }))).toEqual([
      { target: "Desk", code: "condition_met", condition: "They ask for a person." },
    ]);
    await say("Hello?");
    expect(raised(await say("I want to talk to a real person"))).toEqual([]);
  });

  test("one with no examples says that nothing judged it", async () => {
    const trace = await ask(withService({ conduct: { escalate_when: "They swear." } }), "Damn it");
    expect(trace.selection.conditions).toEqual([
      { behavior: null, condition: "They swear.", met: false, calls: false, reason: null },
    ]);
  });
});

describe("with a chat model", () => {
  const selecting = (isMet?: (when: string, message: string) => boolean) =>
    scriptedChat((request) =>
      selectByName(request, (name, said) => name === "emergency" && said === CHEST, isMet),
    );

  test("the one call judges it, and overrules the examples either way", async () => {
    const { model, requests } = await selecting((_, said) => said.includes("ride it out"));
    const say = talk(withService(), { selectorModel: model });
    await say(CHEST);
    expect(raised(await say("I'm not calling 911"))).toEqual([]);
    expect(raised(await say("I'll ride it out"))).toEqual([WILL_NOT_CALL]);
    expect(requests).toHaveLength(3);
  });

  test("a yes on the condition of a behavior that does not apply calls nobody", async () => {
    const { model } = await selecting(() => true);
    expect(raised(await ask(withService(), "Hello there", { selectorModel: model }))).toEqual([]);
  });

  test("the examples judge a condition that the model left out", async () => {
    const say = talk(withService(), { selectorModel: (await selecting()).model });
    await say(CHEST);
    expect(raised(await say("I'm not calling 911"))).toEqual([WILL_NOT_CALL]);
  });

  test.each([
    [ASKS_FOR_PERSON, 0],
    [{ escalate_when: "They ask for a person." }, 1],
  ])("a sure turn skips the call only if the examples can judge", async (conduct, calls) => {
    const { model, requests } = await selecting(() => false);
    const snapshot = snapshotOf([refund], {
      services: [service({ conduct, matching: { skip_model_when_sure: true } })],
    });
    await ask(snapshot, REFUND, { selectorModel: model });
    expect(requests).toHaveLength(calls);
  });

  test("rebuilding a conversation does not count a person as called", async () => {
    const messages = [CHEST, "I'm not calling 911", "Hm"].map((text) => ({ role: "user" as const, text }));
    const { continuity } = await rebuildContinuity(
      { snapshot: withService(), serviceId: "main", messages },
      { from: 0 },
      { similarity, now: () => 0, selectorModel: (await selecting()).model },
    );
    expect(continuity).toMatchObject({ turn: 2, override_id: "emergency" });
    expect(continuity?.escalated).toBeUndefined();
  });
});

describe("a failed tool", () => {
  const signals = { failed_tools: ["issue_refund"] };

  test("calls a person under the fallback of the behavior that the user is answering", async () => {
    const say = talk(withService());
    await say(REFUND);
    expect(raised(await say("By the way, what is the weather in Oslo?", { signals }))).toEqual([
      { target: "Billing", code: "tool_failed", behavior: "refund", tools: ["issue_refund"] },
    ]);
  });

  test("under any other fallback is only told to the agent", async () => {
    const trace = await talk(withService({ conduct: { fallback: "stop" } }))("Hello?", { signals });
    expect(raised(trace)).toEqual([]);
    expect(trace.application.prompt).toContain('The tool "issue_refund" failed.');
  });
});

test.each([
  ["ask_once", "Which order do you mean?", true],
  ["ask_once", "I can help with that.", false],
  ["confirm_before_act", "Which order do you mean?", false],
] as const)(
  "under %s, after %j, a second question is ruled out: %s",
  async (clarification, agent, isRuledOut) => {
    const say = talk(withService({ conduct: { clarification } }));
    const first = await say(REFUND, { agent: "How can I help?" });
    expect(first.application.prompt).not.toContain("Ask no second question");
    const second = await say("Can I get my money back?", { agent });
    expect(second.application.prompt.includes("Ask no second question")).toBe(isRuledOut);
  },
);

test("an unprotected behavior cannot switch off the service's fallback of escalate", async () => {
  const snapshot = snapshotOf([behavior("refund", [REFUND], { conduct: { fallback: "retry" } })], {
    services: [service({ conduct: { fallback: "escalate", escalation_target: "Desk" } })],
  });
  const { application } = await ask(snapshot, REFUND);
  expect(application.if_reply_fails).toMatchObject({ target: "Desk", cause: { code: "reply_failed" } });
});

test.each([
  ["it happens once", { once_per_conversation: true }, {}],
  ["nothing is carried over", {}, { matching: { carry_turns: 0 } }],
])("a behavior's conduct lasts to the turn after, and calls once, though %s", async (_, own, settings) => {
  const conduct = { ...ASKS_FOR_PERSON, fallback: "escalate" } as const;
  const snapshot = snapshotOf([behavior("refund", [REFUND], { ...own, conduct })], {
    services: [service(settings)],
  });
  const codes = (trace: Trace) => raised(trace).map(({ code }) => code);
  const [person = ""] = ASKS_FOR_PERSON.escalate_examples;
  const say = talk(snapshot);
  await say(REFUND);
  const signals = { failed_tools: ["issue_refund"] };
  expect(codes(await say(person, { signals }))).toEqual(["condition_met", "tool_failed"]);

  const again = talk(snapshot);
  expect(codes(await again(`${person}\n${REFUND}`))).toEqual(["condition_met"]);
  expect(codes(await again(`${person}\n${REFUND}`))).toEqual([]);
});

test("a failed tool goes to its behavior's target, though the service's fallback calls a person too", async () => {
  const say = talk(withService({ conduct: { fallback: "escalate", escalation_target: "Desk" } }));
  await say(REFUND);
  const signals = { failed_tools: ["issue_refund"] };
  expect(raised(await say("By the way, what is the weather in Oslo?", { signals }))).toMatchObject([
    { target: "Billing", behavior: "refund" },
  ]);
});
