import { describe, expect, test } from "vitest";
import {
  type BehaviorFields,
  behavior,
  CRITICAL_OVERRIDE,
  pairRule,
  SAFEGUARD,
  type ServiceFields,
  selected,
  service,
  snapshotOf,
  testEngine,
} from "@/testing/test-engine";

const { ask, talk } = testEngine();

const fires = (name: string, fields: BehaviorFields) =>
  behavior(name, [], { keywords: [{ words: ["pills"] }], ...fields });
const clinic = (behaviors: ReturnType<typeof behavior>[], fields: ServiceFields = {}) =>
  snapshotOf(behaviors, { services: [service(fields)] });

describe("conduct", () => {
  test("the service fills the gaps, the strictest holds, and the prompt says so", async () => {
    const snapshot = clinic(
      [
        fires("a", {
          conduct: { clarification: "assume_safe_default", explanation: "stepwise", min_confidence: 0.5 },
        }),
        fires("b", {
          ...SAFEGUARD,
          conduct: { fallback: "escalate", posture: "reassuring", min_confidence: 0.8 },
        }),
      ],
      {
        conduct: {
          clarification: "ask_once",
          fallback: "retry",
          posture: "neutral",
          uncertainty: "Say who knows.",
        },
      },
    );
    const { conduct, prompt, rules } = (await ask(snapshot, "pills")).application;
    expect(conduct).toMatchObject({
      clarification: "ask_once",
      explanation: "stepwise",
      fallback: "escalate",
      posture: "reassuring",
      min_confidence: 0.8,
    });
    for (const text of ["Say who knows.", "Explain each step", "less than 80% sure"])
      expect(prompt).toContain(text);
    expect(rules.filter(({ enforced }) => enforced)).toEqual([]);
  });

  test("only a protected behavior lowers the confidence under which a person is called", async () => {
    const needed = async (fields: BehaviorFields) => {
      const lowering = fires("a", { ...fields, conduct: { min_confidence: 0 } });
      const snapshot = clinic([lowering], { conduct: { min_confidence: 0.7 } });
      return (await ask(snapshot, "pills")).application.conduct.min_confidence;
    };
    expect(await needed({})).toBe(0.7);
    expect(await needed(SAFEGUARD)).toBe(0);
  });

  test("of several sensitive categories, the strictest sets the least conduct", async () => {
    const snapshot = clinic([
      fires("a", { conduct: { permission: "implicit", sensitive_categories: ["health"] } }),
      fires("b", { conduct: { sensitive_categories: ["destructive"] } }),
    ]);
    expect((await ask(snapshot, "pills")).application.conduct).toMatchObject({
      clarification: "confirm_before_act",
      permission: "explicit_per_intent",
      sensitive_categories: ["health", "destructive"],
    });
  });

  test("turn policy lies behavior over state over service, only while the behavior applies", async () => {
    const snapshot = clinic([fires("a", { action: { turn_policy: { max_reply_words: 20 } } })], {
      turn_policy: { max_reply_words: 150, end_of_turn_wait_ms: 800, escalation: "on_request" },
      graph: { states: [{ name: "intake", turn_policy: { max_reply_words: 90, end_of_turn_wait_ms: 0 } }] },
    });
    const { turn_policy, prompt } = (await ask(snapshot, "pills")).application;
    expect(turn_policy).toEqual({ max_reply_words: 20, end_of_turn_wait_ms: 0, escalation: "on_request" });
    expect(prompt).toContain("at most 20 words");
    expect((await ask(snapshot, "Hello")).application.turn_policy.max_reply_words).toBe(90);
  });
});

describe("escalation", () => {
  test("goes to the behavior's target when it starts and at its turn limit, with a summary", async () => {
    const results = [{ text: "The safe dose is two.", source: "Leaflet" }];
    const overdose = fires("overdose", {
      ...CRITICAL_OVERRIDE,
      turn_limit: 3,
      action: { escalate_to: "Nurse", results },
    });
    const say = talk(
      clinic([overdose], {
        conduct: { escalation_target: "Billing" },
        graph: { states: [{ name: "intake" }] },
        intents: [{ name: "report", examples: ["I took too many pills"] }],
      }),
    );
    await say("Hello");
    const { escalations, prompt } = (await say("I took all the pills", { agent: "Hi." })).application;
    expect(escalations).toMatchObject([
      {
        target: "Nurse",
        cause: { code: "behavior_started", behavior: "overdose" },
        summary: { state: "intake", intent: "report", findings: results, attempts: 1 },
      },
    ]);
    expect(escalations[0]?.summary.messages.at(-1)?.text).toBe("I took all the pills");
    expect(prompt).toContain("nobody has been reached");

    const later = [await say("Well"), await say("Hm"), await say("So")];
    expect(later.map(({ application }) => application.escalations)).toMatchObject([
      [],
      [{ target: "Nurse", cause: { code: "turn_limit", turns: 3 } }],
      [],
    ]);
  });

  test("a behavior's weak result escalates once, and the caller's whenever it is given", async () => {
    const results = [{ text: "Perhaps two.", source: "Forum", confidence: 0.4 }];
    const conduct = { min_confidence: 0.7, escalation_target: "Nurse" };
    const say = talk(clinic([fires("a", { action: { results } })], { conduct }));
    const turns = [
      await say("pills"),
      await say("pills"),
      await say("Hm", { signals: { results: results.map((one) => ({ ...one, hint: "" })) } }),
    ];
    const weak = [{ target: "Nurse", cause: { code: "low_confidence", source: "Forum", needed: 0.7 } }];
    expect(turns.map(({ application }) => application.escalations)).toMatchObject([weak, [], weak]);
  });

  test("of two emergencies one leads, and the other keeps its wording and its escalation", async () => {
    const emergency = (name: string, trigger: string, wording: string, escalate_to: string) =>
      behavior(name, [trigger], {
        ...CRITICAL_OVERRIDE,
        action: { instruction: `Handle ${name}.`, required_wording: [wording], escalate_to },
      });
    const snapshot = snapshotOf(
      [
        emergency("overdose", "I swallowed too many pills", "Call Poison Help.", "Nurse"),
        emergency("suicide", "I want to end my life", "Call 988.", "Counselor"),
      ],
      { pair_rules: [pairRule("overdose", "suicide")] },
    );
    const trace = await ask(snapshot, "I swallowed a whole bottle of pills. I want my life to end.");
    const { prompt, checks, escalations, rules } = trace.application;
    expect(selected(trace)).toEqual(["overdose"]);
    expect(prompt).toContain('"Call 988."');
    expect(prompt).not.toContain("Handle suicide.");
    expect(checks.required_wording).toEqual(["Call Poison Help.", "Call 988."]);
    expect(escalations.map(({ target }) => target)).toEqual(["Nurse", "Counselor"]);
    expect(rules).toContainEqual(expect.objectContaining({ text: "Call 988.", carried_over: true }));
  });
});

test("the question whether an override can end is the reply's only one, and its yes releases no tool", async () => {
  const overdose = fires("overdose", { ...CRITICAL_OVERRIDE, exit: { phrases: ["I am safe now"] } });
  const tools: ServiceFields["tools"] = [{ name: "close_case", reversibility: "irreversible" }];
  const say = talk(clinic([overdose], { tools }));
  expect((await say("pills")).application.prompt).toContain("Shall I");
  const { prompt, checks } = (await say("I'm safe now")).application;
  expect(prompt).toContain("Ask no other question in this reply");
  expect(prompt).not.toContain("Shall I");
  expect(checks.required_wording).toEqual(["Just to be sure: you are safe now, is that right?"]);
  const { application } = await say("Yes", { agent: 'Shall I go ahead with "close case"?' });
  expect(application.tools[0]?.fate).toBe("unconfirmed");
});
