import { expect, it } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { MAX_TURNS } from "@/lib/domain/script";
import { readTranscript } from "./read-transcript";

it.each([
  "User: Hi\nAssistant: Hello",
  "\uFEFFuser:Hi\r\n\r\nASSISTANT :  Hello\r\n",
  "**Customer:** Hi\r**Agent**: Hello",
  "[2025-01-02 10:02] Human: Hi\n> AI (10:03): Hello",
  "System: Be kind.\nAlways.\n10:02 am - User：Hi\nBot:\nHello",
])("reads %j", (text) => {
  expect(readTranscript(text)).toEqual({ opening: "", turns: [{ text: "Hi", signals: {}, reply: "Hello" }] });
});

it("keeps a greeting, lines that only look like labels, and messages in a row", () => {
  const text = "Agent: Welcome\nUser: My list\nNote: eggs\nUser: And milk\nAgent: Done\nAgent: More?";
  expect(readTranscript(text)).toEqual({
    opening: "Welcome",
    turns: [
      { text: "My list\nNote: eggs", signals: {} },
      { text: "And milk", signals: {}, reply: "Done\nMore?" },
    ],
  });
});

it.each([
  ["\nDana: Hi", /line 2: has no speaker/],
  ["Assistant: Hello\nUser:", /no message that begins with "User:"/],
  [`User: Hi\nAgent: ${"a".repeat(LIMITS.message + 1)}`, /line 2: begins a message longer than/],
  ["User: Hi\n".repeat(MAX_TURNS + 1), /line 1001: is past the limit/],
])("names the cause and the line of problem %#", (text, message) => {
  expect(() => readTranscript(text)).toThrow(message);
});
