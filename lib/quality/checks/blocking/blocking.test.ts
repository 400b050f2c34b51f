import { describe, expect, test } from "vitest";
import { personaSchema } from "@/lib/domain/persona";
import { SCAFFOLDS } from "@/lib/domain/templates/scaffolds";
import { nutrition, overdose, sleep } from "@/testing/sample-behaviors";
import { testChecks } from "@/testing/test-checks";
import { type BehaviorFields, behavior, type ServiceFields, service } from "@/testing/test-engine";

const { found } = testChecks();

const TAGS = { category: "experience", domain: "sleep", priority: "low" } as const;
const SAFETY = { tags: { ...TAGS, category: "safety" } } as const;
const OVERRIDE = {
  stop: 1,
  justification: "Delay is dangerous.",
  exit: { condition: "Help has come." },
  turn_limit: 4,
} as const;
const SERVICE: ServiceFields = {
  tools: [{ name: "look_up" }, { name: "call_help", locked: true }],
  graph: { states: [{ name: "intake" }] },
  escalation_targets: [{ name: "Nurse" }],
};

const subject = (fields: BehaviorFields) =>
  behavior("subject", sleep.content.conversation_triggers, { tags: TAGS, ...fields });
const on = (fields: ServiceFields) => ({ services: [service(fields)] });
const when = (rule: object) => ({ conditions: { rules: [rule] } }) as BehaviorFields;

// A check, the field it points at, a behavior that trips it, and a near twin that does not.
const CASES: [string, string, BehaviorFields, BehaviorFields][] = [
  [
    "incomplete-record",
    "conversation_triggers",
    { conversation_triggers: [] },
    { conversation_triggers: [], ...when({ on: "state", values: ["intake"] }) },
  ],
  [
    "incomplete-record",
    "conversation_triggers",
    { conversation_triggers: [] },
    { conversation_triggers: [], alongside: { domains: ["sleep"] } },
  ],
  [
    "template-block",
    "action.instruction",
    { action: { instruction: "{% if member %}Renew for free.{% else %}Charge.{% endif %}" } },
    { action: { instruction: "Explain `{% if x %}` to {{user.name}}." } },
  ],
  ["incomplete-rule", "alongside", { alongside: {} }, { alongside: { domains: ["sleep"] } }],
  ["incomplete-record", "action.instruction", { action: {} }, { action: { fixed_reply: "No." } }],
  [
    "incomplete-record",
    "action.instruction",
    { action: { instruction: SCAFFOLDS[0]?.text } },
    { action: { instruction: "Cite [1]." } },
  ],
  [
    "incomplete-record",
    "applied_to_services",
    { applied_to_services: [] },
    { applied_to_services: [], is_active: false },
  ],
  ["incomplete-record", "tags", { tags: { category: "experience" } }, {}],
  [
    "incomplete-rule",
    "conditions",
    when({ on: "turn", values: ["three"] }),
    when({ on: "turn", values: ["3"] }),
  ],
  ["incomplete-rule", "keywords", { keywords: [{ words: [] }] }, { keywords: [{ words: ["nap"] }] }],
  ["incomplete-override", "justification", { ...OVERRIDE, justification: "" }, OVERRIDE],
  ["incomplete-override", "exit", { ...OVERRIDE, exit: {} }, { stop: 3 }],
  ["incomplete-override", "turn_limit", { ...OVERRIDE, turn_limit: null }, OVERRIDE],
  ["tags-against-stop", "stop", { tags: { ...TAGS, alignment: "replacing" } }, {}],
  ["tags-against-stop", "stop", { ...SAFETY, stop: 5 }, { ...SAFETY, stop: 3 }],
  [
    "gated-safeguard",
    "once_per_conversation",
    { ...SAFETY, once_per_conversation: true },
    { tags: { ...TAGS, category: "compliance" }, once_per_conversation: true },
  ],
  [
    "gated-safeguard",
    "conditions",
    { ...SAFETY, ...when({ on: "user", field: "plan.tier", values: ["gold"] }) },
    { ...SAFETY, ...when({ on: "user", field: "frontier", values: ["west"] }) },
  ],
  ["gated-safeguard", "cooldown_turns", { ...SAFETY, cooldown_turns: 2 }, { cooldown_turns: 2 }],
  [
    "gated-safeguard",
    "conditions",
    { ...SAFETY, ...when({ on: "user", field: "tier", values: ["paid"] }) },
    when({ on: "user", field: "tier", values: ["paid"] }),
  ],
  ["unknown-service", "applied_to_services", { applied_to_services: ["main", "gone"] }, {}],
  [
    "unknown-tool",
    "action.add_tools",
    { action: { add_tools: ["lookup"] } },
    { action: { add_tools: ["look_up"] } },
  ],
  [
    "unknown-tool",
    "action.remove_tools",
    { action: { remove_tools: ["lookup"] } },
    { action: { remove_tools: ["look_up"] } },
  ],
  [
    "unknown-template-field",
    "action.instruction",
    { action: { instruction: "Greet {{user.nmae}}." } },
    { action: { instruction: "Greet {{ user.name }}." } },
  ],
  [
    "unknown-name",
    "conditions",
    when({ on: "state", values: ["outtake"] }),
    when({ on: "state", values: ["Intake"] }),
  ],
  [
    "unknown-name",
    "action.escalate_to",
    { action: { escalate_to: "Doctor" } },
    { action: { escalate_to: "Nurse" } },
  ],
  [
    "removes-locked-tool",
    "action.remove_tools",
    { action: { remove_tools: ["call_help"] } },
    { action: { remove_tools: ["look_up"] } },
  ],
  [
    "required-but-forbidden",
    "action.required_wording",
    { action: { required_wording: ["This is no cure."], forbidden_content: ["cure"] } },
    { action: { required_wording: ["This is secure."], forbidden_content: ["cure"] } },
  ],
  [
    "required-but-forbidden",
    "action.required_wording",
    { action: { required_wording: ["We give **no** refunds."], forbidden_content: ["no refunds"] } },
    { action: { required_wording: ["Say no. Refunds take a week"], forbidden_content: ["no refunds"] } },
  ],
  [
    "required-but-forbidden",
    "action.required_wording",
    { action: { required_wording: ["我们不退款。"], forbidden_content: ["退款"] } },
    { action: { required_wording: ["我们不退货。"], forbidden_content: ["退款"] } },
  ],
];

test.each(CASES)("%s at %s", async (check, field, faulty, sound) => {
  expect(await found(check, [subject(faulty)], on(SERVICE))).toMatchObject([
    { severity: "blocking", field, behaviors: [{ name: "subject" }], waivable_by: "nobody" },
  ]);
  expect(await found(check, [subject(sound)], on(SERVICE))).toEqual([]);
});

test("an offered fix ends its finding", async () => {
  const fixed = new Set();
  for (const [check, , faulty] of CASES) {
    const [finding] = await found(check, [subject(faulty)], on(SERVICE));
    if (!finding?.fix) continue;
    expect(await found(check, [subject({ ...faulty, ...finding.fix.patch })], on(SERVICE))).toEqual([]);
    fixed.add(check);
  }
  expect([...fixed]).toEqual(["tags-against-stop", "gated-safeguard", "unknown-service"]);
});

test("a persona's own field is a known template field", async () => {
  const uses = [subject({ action: { instruction: "Ask after {{user.pet}}." } })];
  const content = personaSchema.parse({ name: "Owner", user_model: { pet: "a dog" } });
  expect(await found("unknown-template-field", uses)).toMatchObject([{ quotes: ["{{user.pet}}"] }]);
  expect(
    await found("unknown-template-field", uses, { personas: [{ id: "p", version: 1, content }] }),
  ).toEqual([]);
});

describe("duplicate-trigger", () => {
  const triggers = [...nutrition.content.conversation_triggers, "I took too many PILLS!"];

  test("ignores case and punctuation, and takes the phrase from the unprotected side", async () => {
    expect(await found("duplicate-trigger", [behavior("copy", triggers), overdose])).toMatchObject([
      {
        behaviors: [{ name: "copy" }, { name: "overdose" }],
        quotes: ["I took too many PILLS!"],
        fix: { patch: { conversation_triggers: nutrition.content.conversation_triggers } },
      },
    ]);
  });

  test("offers no fix between two protected behaviors", async () => {
    const both = [overdose, behavior("copy", triggers, SAFETY)];
    expect(await found("duplicate-trigger", both)).toMatchObject([{ fix: null }]);
  });

  test("is quiet across services", async () => {
    const elsewhere = behavior("copy", triggers, { applied_to_services: ["other"] });
    const services = [service(), service({ name: "other" })];
    expect(await found("duplicate-trigger", [elsewhere, overdose], { services })).toEqual([]);
  });
});

test.each([{ reversibility: "irreversible" }, { sensitive_categories: ["destructive"] }])(
  "unconfirmed-destructive-tool, for %j",
  async (marks) => {
    const tools = (needs_confirmation: boolean) =>
      on({ tools: [{ name: "erase", needs_confirmation, ...marks }] } as ServiceFields);
    expect(await found("unconfirmed-destructive-tool", [], tools(false))).toMatchObject([
      { severity: "blocking", service: { name: "main" }, behaviors: [] },
    ]);
    expect(await found("unconfirmed-destructive-tool", [], tools(true))).toEqual([]);
  },
);

test("a state's unknown tool and exit are findings of the service", async () => {
  const broken = on({ graph: { states: [{ name: "intake", tools: ["gone"], exits: [{ to: "nowhere" }] }] } });
  expect(await found("unknown-tool", [], broken)).toMatchObject([
    { service: { name: "main" }, quotes: ["gone"] },
  ]);
  expect(await found("unknown-name", [], broken)).toMatchObject([{ quotes: ["nowhere"] }]);
});

test("unreviewed-memory keeps an unprotected behavior from writing what a protected one tests", async () => {
  const remembers = { action: { instruction: "Listen.", remember: ["Has had a fall", "Likes tea"] } };
  const tester = (rule: object, fields: BehaviorFields = SAFETY) =>
    behavior("tester", ["I feel unsteady"], {
      ...fields,
      ...when({ on: "user", field: "memories", ...rule }),
    });
  const quotes = async (...behaviors: Parameters<typeof found>[1]) =>
    (await found("unreviewed-memory", behaviors)).flatMap((finding) => finding.quotes);
  for (const rule of [
    { values: ["has had a FALL"] },
    { is: "none_of", values: ["Has had a fall"] },
    { is: "contains", values: ["fall"] },
  ]) {
    expect(await quotes(subject(remembers), tester(rule))).toEqual(["Has had a fall"]);
  }
  const fall = { values: ["Has had a fall"] };
  expect(await quotes(subject({ ...remembers, dual_purpose: true }), tester(fall))).toEqual([]);
  expect(await quotes(subject(remembers), tester(fall, {}))).toEqual([]);
});

test("unreviewed-memory covers a merge that a protected behavior waits for", async () => {
  const writer = subject({ action: { instruction: "Listen.", remember: ["Has had a fall"] } });
  const step = behavior("step", ["I walk less"], {
    ...when({ on: "user", field: "memories", values: ["Has had a fall"] }),
  });
  const last = behavior("last", ["I feel unsteady"], {
    ...SAFETY,
    ...when({ on: "applied", values: ["step"] }),
  });
  expect(await found("unreviewed-memory", [writer, step])).toEqual([]);
  expect(await found("unreviewed-memory", [writer, step, last])).toHaveLength(1);
});

test("template-block finds a block in any text of a service that reaches the model", async () => {
  const guidelines = { decision: [{ text: "{{#if member}}\nRenew.\n{{else}}\nCharge.\n{{/if}}" }] };
  const fields = { guidelines, identity: "{% if fr %}Bonjour{% endif %}", description: "{# Not sent #}" };
  expect(await found("template-block", [subject({})], on(fields))).toMatchObject([
    { field: "identity", quotes: ["{% if fr %}"], behaviors: [] },
    { field: "guidelines", quotes: ["{{#if member}}"] },
  ]);
});

test("template-block reads a behavior's results and exit, and the conduct of a behavior and of a service", async () => {
  const text = "{% if member %}Yes{% endif %}";
  const behavior = subject({
    action: { instruction: "Help.", results: [{ text }] },
    exit: { condition: text },
    conduct: { uncertainty: text, escalate_when: text },
  });
  const findings = await found("template-block", [behavior], on({ conduct: { handoff_message: text } }));
  expect(findings.map(({ field }) => field).sort()).toEqual([
    "action.results",
    "conduct.escalate_when",
    "conduct.handoff_message",
    "conduct.uncertainty",
    "exit.condition",
  ]);
});
