import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { isModelError } from "@/lib/domain/model-failure";
import { parseAnswer } from "./parse-answer";

const PARTS = [
  '{"ok":true}',
  '{"ok":',
  "{",
  "}",
  "[",
  '"',
  "\\",
  "```json\n",
  "```",
  "<think>",
  "</think>",
  "Sure! ",
];

test("any answer is read to the schema, or is the model's failure", () => {
  const answers = fc.array(fc.constantFrom(...PARTS), { maxLength: 12 }).map((parts) => parts.join(""));
  const property = fc.property(answers, (content) => {
    let outcome: unknown;
    try {
      outcome = parseAnswer(content, z.object({ ok: z.boolean() })).ok;
    } catch (error) {
      outcome = isModelError(error) || error;
    }
    expect(outcome).toBe(true);
  });
  fc.assert(property, { seed: 11, numRuns: 1000 });
});
