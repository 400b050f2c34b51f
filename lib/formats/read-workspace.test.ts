import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { readWorkspace } from "./read-workspace";

const read = (text: string, fileName = "team.yaml") =>
  readWorkspace([{ name: fileName, bytes: Buffer.from(text) }]);
const firstBehavior = async (text: string, fileName?: string) =>
  (await read(text, fileName)).behaviors[0]?.content;

const WORKSPACE = `format_version: 1
notice: A sample.
services:
  - id: s1
    name: coach
    guidelines:
      boundary:
        - Stay on topic
        - { text: Never diagnose, locked: yes }
personas:
  - name: Sample member
    user_model: { tier: free, visits: 3 }
behaviors:
  - id: b1
    name: crisis
    conversation_triggers: [988, no, True, 007, 1.50]
    applied_to_services: [coach]
    action: { type: inject-instruction, overrides_instructions: true }
  - name: sleep
    description:
    tags:
    applied_to_services: [s1]
pair_rules:
  - { winner: crisis, loser: sleep }
`;

describe("a workspace file", async () => {
  const workspace = await read(WORKSPACE);

  test("gives items at version 0, with names as default ids and references as ids", () => {
    expect(workspace).toMatchObject({
      notice: "A sample.",
      personas: [{ id: "Sample member", version: 0, content: { user_model: { tier: "free", visits: 3 } } }],
      behaviors: [
        { id: "b1", content: { applied_to_services: ["s1"] } },
        { id: "sleep", content: { applied_to_services: ["s1"] } },
      ],
      pair_rules: [{ id: "b1-over-sleep", content: { winner: "b1", loser: "sleep" } }],
    });
  });

  test("takes a guideline as plain text or with a lock", () => {
    expect(workspace.services[0]?.content.guidelines.boundary).toEqual([
      { text: "Stay on topic", locked: false },
      { text: "Never diagnose", locked: true },
    ]);
  });

  test("keeps numbers and booleans in phrases as they were typed", () => {
    expect(workspace.behaviors[0]?.content.conversation_triggers).toEqual([
      "988",
      "no",
      "True",
      "007",
      "1.50",
    ]);
  });

  test("takes numbers and booleans as the values of a condition", async () => {
    const yaml = `name: a
conditions:
  rules:
    - { on: turn, is: at_least, values: [3] }
    - on: variable
      field: verified
      values: [true, 0.50]`;
    expect((await firstBehavior(yaml))?.conditions.rules).toEqual([
      { on: "turn", field: "", is: "at_least", values: ["3"] },
      { on: "variable", field: "verified", is: "one_of", values: ["true", "0.50"] },
    ]);
    const json = '{"name": "a", "conditions": {"rules": [{"on": "turn", "values": [1]}]}}';
    expect((await firstBehavior(json, "a.json"))?.conditions.rules[0]?.values).toEqual(["1"]);
  });

  test("reads an empty value as the default", () => {
    expect(workspace.behaviors[1]?.content).toMatchObject({
      description: "",
      stop: 4,
      tags: { category: null },
    });
  });

  test("reads the same with a byte-order mark, CRLF and an upper-case extension", async () => {
    expect(await read(`\uFEFF${WORKSPACE.replaceAll("\n", "\r\n")}`, "TEAM.YML")).toEqual(workspace);
  });

  test("reads its own content back from JSON", async () => {
    const file = JSON.stringify({ ...workspace, format_version: 1 }, (_, value) =>
      value?.content ? { id: value.id, ...value.content } : value,
    );
    expect(await read(file, "team.json")).toEqual(workspace);
  });

  test("lets many behaviors share an anchor", async () => {
    const rest = Array.from({ length: 300 }, (_, index) => `- { name: b${index}, triggers: *shared }`);
    const { behaviors } = await read(["- { name: a, triggers: &shared [007] }", ...rest].join("\n"));
    expect(behaviors.at(-1)?.content.conversation_triggers).toEqual(["007"]);
  });

  test.each([
    ["format_version: 1", "format_version: 2\nscenarios: []", "line 1, format_version: is 2"],
    ["description:", "descripton: x", "line 20, behaviors[1].descripton: is not a known field"],
    ["description:", "stop: 6", "line 20, behaviors[1].stop: must be 1, 2, 3, 4 or 5"],
    ["description:", "id: b1", 'line 20, behaviors[1].id: "b1" is used twice'],
    ["name: sleep", "name: sleep\n    name: rest", 'line 20: gives "name" twice'],
    ["name: sleep", "name: crisis", 'line 19, behaviors[1].name: "crisis" is used twice'],
    ["name: sleep", "owner: sleep", "line 19, behaviors[1].name: is missing"],
    ["id: b1", "stop: 3", "line 14, behaviors[0].stop: is at odds with overrides_instructions: true"],
    ["[s1]", "[s2]", 'line 22, behaviors[1].applied_to_services[0]: "s2" is not a service'],
    ["loser: sleep", "loser: nap", 'line 24, pair_rules[0].loser: "nap" is not a behavior'],
    ["loser: sleep", "loser: b1", "line 24, pair_rules[0].loser: is also the winner"],
    [
      "Stay on topic",
      "Note: be brief",
      "line 8, services[0].guidelines.boundary[0].text: must be text. Put quotes",
    ],
    ["A sample.", "!important sample", "line 2: is not valid YAML"],
    ["    tags:", "\ttags:", "line 21: is not valid YAML"],
  ])("names the place when %j becomes %j", async (before, after, message) => {
    await expect(read(WORKSPACE.replace(before, after))).rejects.toThrow(`team.yaml, ${message}`);
  });

  test("refuses aliases that never end or multiply", async () => {
    const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    await expect(read(["a0: &a0 [x]", ...levels].join("\n"))).rejects.toThrow("has an alias");
    await expect(read("personas: [{ name: a, user_model: &loop { self: *loop } }]")).rejects.toThrow(
      "has an alias",
    );
  });
});

describe("flat JSON behaviors", () => {
  test("reads the nested form, with comments, null tags and tags in another case", async () => {
    const file = `{
      "name": "refunds", // a comment
      "conversation_triggers": ["refund", 30],
      "action": { "type": "inject-instruction", "instruction": "See https://example.com", "overrides_instructions": false },
      "tags": { "category": "Compliance", "domain": null, "priority": "HIGH", "team": "Billing" },
    }`;
    expect(await firstBehavior(file, "one.json")).toMatchObject({
      conversation_triggers: ["refund", "30"],
      stop: 4,
      action: { instruction: "See https://example.com" },
      tags: { category: "compliance", domain: null, priority: "high", team: "Billing" },
    });
  });

  test("reads the shorthand as the nested form", async () => {
    const action = { instruction: "Lock the card.", overrides_instructions: true };
    const short = await firstBehavior(
      JSON.stringify({ name: "a", triggers: ["stolen"], ...action }),
      "a.json",
    );
    const nested = await firstBehavior(
      JSON.stringify({ name: "a", conversation_triggers: ["stolen"], action }),
      "a.json",
    );
    expect(short).toEqual(nested);
    expect(short?.stop).toBe(1);
  });

  test("keeps a stop that agrees with the flag", async () => {
    expect(
      (await firstBehavior('{"name": "a", "stop": 2, "overrides_instructions": true}', "a.json"))?.stop,
    ).toBe(2);
  });

  test.each([
    ["shop", "default"],
    ["default", "all-default"],
  ])("runs all on a plain first service, and stands in for the named service %j", async (named, first) => {
    const file = JSON.stringify([{ name: "a", applied_to_services: [named] }, { name: "b" }]);
    const { services, behaviors } = await read(file, "list.json");
    expect(services.map(({ id }) => id)).toEqual([first, named]);
    expect(behaviors.map(({ content }) => content.applied_to_services)).toEqual([[first, named], [first]]);
  });

  test.each([
    ['[{"name": "a"},\n{"triggers": ["x"]}]', "line 2, [1].name: is missing"],
    ['[{"name": "a"},\n{"name": "a"}]', 'line 2, [1].name: "a" is used twice'],
    ['{"name": "a",\n"name": "b"}', 'line 2: gives "name" twice'],
    ['{"name": "a"\n"stop": 1}', "line 2: is not valid JSON (comma expected)"],
    ['{"name": "a", "tags": {"category": "fun"}}', "tags.category: must be one of: safety"],
    ['{"name": "a", "triggers": "x"}', "triggers: must be a list"],
    ['{"name": "a", "triggers": ["x"], "conversation_triggers": ["y"]}', "triggers: repeats"],
    ['{"name": "a", "action": {"type": "other"}}', "action.type: must be one of: inject-instruction"],
    ["[]", "holds no behaviors"],
  ])("refuses %j", async (file, message) => {
    await expect(read(file, "list.json")).rejects.toThrow(message);
  });

  test("refuses endless nesting", async () => {
    await expect(read("[".repeat(100_000), "list.json")).rejects.toThrow("is nested too deeply");
  });
});

describe("a behavior,trigger CSV", async () => {
  const clean = await read(
    'behavior,trigger\nbilling,"refund, please"\ncafé,007\nbilling,charged twice\n',
    "t.csv",
  );

  test("groups triggers by behavior, in the file's order", () => {
    expect(clean.behaviors.map(({ id, content }) => [id, content.conversation_triggers])).toEqual([
      ["billing", ["refund, please", "charged twice"]],
      ["café", ["007"]],
    ]);
  });

  test.each([
    "\uFEFFsep=;\r\nBehavior ; TRIGGER\r\nbilling;refund, please\r\ncafé;007\r\nbilling;charged twice",
    "Our list, May\n\ntrigger\tbehaviour\nrefund, please\tbilling\n\t\n007\tcafé\ncharged twice\tbilling\n",
    'behavior,trigger,notes\rbilling,"refund, please",old\rcafé,007\rbilling,charged twice,\r',
    'behavior,trigger\nbilling,"refund, please",\ncafé,007,\nbilling,charged twice,\n',
    'behavior,trigger\nbilling,"refund, please"\nbehavior,trigger\ncafé,007\nbilling,charged twice\n',
  ])("reads %j like the clean file", async (file) => {
    expect(await read(file, "T.CSV")).toEqual(clean);
  });

  test.each([
    ["behavior,trigger\na,x\n\nb,\n", "t.csv, row 4, trigger: cannot be empty"],
    ["behavior,trigger\na,x\nb,refund, please\n", "t.csv, row 3: has more cells than the header"],
    ['behavior,trigger\na,x\nb,"open\nc,y\n', "t.csv, row 3: has a stray quotation mark"],
    ["behavior,trigger\nsleep,x\nSleep,y\n", 't.csv, row 3, behavior: "Sleep" is written "sleep"'],
    ["behavior,trigger,trigger\na,x,y\n", 't.csv, row 1: has two "trigger" columns'],
    ["behavior,trigger,stop\na,x,9\n", "t.csv, row 2, stop: must be 1, 2, 3, 4 or 5"],
    ["a,x\n", "t.csv: has no header row"],
    ["behavior,trigger\n", "t.csv: has no rows"],
  ])("refuses %j", async (file, message) => {
    await expect(read(file, "t.csv")).rejects.toThrow(message);
  });

  test("lists the first problems and counts the rest", async () => {
    await expect(read(`behavior,trigger\n${"a,\n".repeat(25)}`, "t.csv")).rejects.toThrow(
      /row 11.*\n\.\.\. and 15 more$/,
    );
  });
});

test.each([
  ["t.csv", "is not UTF-8 text", Buffer.from("behavior,trigger\ncafé,x", "latin1")],
  ["t.yaml", "is empty", Buffer.from("\n")],
  ["t.json", "is larger than 50 MB", new Uint8Array(LIMITS.fileBytes + 1)],
  ["t.pdf", "is not a kind of file that holds behaviors", Buffer.from("x")],
])("refuses %s when it %s", async (fileName, message, bytes) => {
  await expect(readWorkspace([{ name: fileName, bytes }])).rejects.toThrow(
    expect.objectContaining({ code: "invalid", message: expect.stringContaining(`${fileName}: ${message}`) }),
  );
});

test("behaviors with no service go to the only one of the same files, unless a workspace file names none", async () => {
  const homes = async (files: Record<string, string>) => {
    const given = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
    return (await readWorkspace(given)).behaviors.map(({ content }) => content.applied_to_services);
  };
  const files = {
    "spa.md": "You are the assistant of a spa.",
    "rules.csv": "behavior,trigger\nburn,It hurts",
  };
  expect(await homes(files)).toEqual([["spa"]]);
  expect(await homes({ ...files, "gym.md": "You are the assistant of a gym." })).toEqual([[]]);
  expect(await homes({ "own.yaml": "services: [{ name: spa }]\nbehaviors: [{ name: burn }]" })).toEqual([[]]);
});

test("what is archived, or on an archived service, may name a tool or a service that is gone", async () => {
  const turns = [{ text: "hi", expect: { tools_offered: ["refund"] } }];
  const file = {
    services: [{ name: "shop" }, { name: "closed", is_archived: true }],
    behaviors: [{ name: "old", applied_to_services: ["gone"], is_archived: true }],
    scenarios: [
      { name: "Archived", turns, is_archived: true },
      { name: "Left behind", turns, service: "closed" },
    ],
  };
  expect(await read(JSON.stringify(file), "w.json")).toMatchObject({
    behaviors: [{ content: { applied_to_services: ["gone"] } }],
    scenarios: { length: 2 },
  });
});
