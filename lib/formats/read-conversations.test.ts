import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { readConversations } from "./read-conversations";

const read = (text: string, fileName = "cases.csv") => readConversations(Buffer.from(text), fileName);

describe("a CSV of messages", () => {
  test("numbers its data rows, and reads an empty label as expecting nothing", () => {
    expect(read("My cases\n Text ;Behavior;notes\nhi, there;;x\n\n988;crisis;\n")).toEqual([
      { id: "1", turns: [{ role: "user", text: "hi, there", behavior: "" }] },
      { id: "2", turns: [{ role: "user", text: "988", behavior: "crisis" }] },
    ]);
  });

  test("takes ids from an id column, and is unlabelled without a behavior column", () => {
    expect(read("id,text\n007,hello\n")).toEqual([{ id: "007", turns: [{ role: "user", text: "hello" }] }]);
  });

  test("keeps unquoted commas and semicolons when text is the only column", () => {
    const conversations = read('text\nwell, no; thanks\n"two\r\nlines, ""quoted"""\n');
    expect(conversations.map(({ turns }) => turns[0]?.text)).toEqual([
      "well, no; thanks",
      'two\nlines, "quoted"',
    ]);
  });

  test.each([
    ["text,behavior\nhi,\nwell, no,\n", "row 3: has more cells than the header"],
    ["text,behavior\n,sleep\n", "row 2, text: cannot be empty"],
    ["question\nhello\n", "has no header row. Start it with the line: text"],
  ])("refuses %j", (file, message) => {
    expect(() => read(file)).toThrow(message);
  });

  test("refuses a message past the limit", () => {
    expect(() => read(`text\n${"a".repeat(LIMITS.message + 1)}`)).toThrow("row 2, text: is longer than");
  });
});

describe("JSON Lines", () => {
  const hello = '{"turns": [{"role": "user", "text": "hello"}]}';

  test("keeps ids, user models and labels, and ignores other fields", () => {
    const line = JSON.stringify({
      id: 12,
      source: "export",
      user_model: { tier: "free" },
      turns: [
        { role: "User", text: "hi", behavior: "", intent: "greet" },
        { role: "assistant", text: "Hello.", behavior: null },
      ],
    });
    expect(read(`\uFEFF${line}\r\n\r\n${hello}\r\n`, "stdin")).toEqual([
      {
        id: "12",
        user_model: { tier: "free" },
        turns: [
          { role: "user", text: "hi", behavior: "" },
          { role: "assistant", text: "Hello." },
        ],
      },
      { id: "2", turns: [{ role: "user", text: "hello" }] },
    ]);
  });

  test.each([
    [`${hello}\n\n{"turns": [`, "c.jsonl, line 3: is not valid JSON"],
    [
      `${hello}\n${hello.replace("user", "narrator")}`,
      "line 2, turns[0].role: must be one of: user, assistant",
    ],
    [hello.replace("text", "body"), "line 1, turns[0].text: is missing"],
    [hello.replace("user", "assistant"), "line 1, turns: has no user turn"],
  ])("refuses %j", (file, message) => {
    expect(() => read(file, "c.jsonl")).toThrow(message);
  });
});

describe("a whole conversation", () => {
  const turns = [
    { role: "user", text: "Hi, there" },
    { role: "assistant", text: "Hello" },
  ];
  const messages = [
    { role: "system", content: "Be kind." },
    {
      role: "user",
      content: [
        { type: "text", text: "Hi, there" },
        { type: "image_url", image_url: {} },
      ],
    },
    { role: "assistant", content: null, tool_calls: [{ id: "1" }] },
    { role: "tool", content: "42" },
    { role: "assistant", content: "Hello" },
  ];
  const lines = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");

  test.each([
    JSON.stringify(messages, null, 2),
    JSON.stringify({ model: "any", messages }),
    JSON.stringify({ conversations: [{ messages }] }),
    lines(...messages),
    'Speaker,Message\nCustomer,"Hi, there"\nAgent,Hello',
    "id;role;content\n7;user;Hi, there\n8;assistant;Hello",
    "```\nUser: Hi, there\nAssistant: Hello\n```",
  ])("is read from %j", (text) => {
    expect(read(text, "stdin")).toEqual([{ id: "1", turns }]);
  });

  test.each([
    lines({ messages }, { messages }),
    lines(messages, messages),
    JSON.stringify([messages, messages]),
    "conversation_id|role|text\n1|user|Hi, there\n2|user|Hi, there\n1|bot|Hello\n2|bot|Hello",
  ])("is told from the next in %j", (text) => {
    expect(read(text, "stdin")).toEqual([
      { id: "1", turns },
      { id: "2", turns },
    ]);
  });
});
