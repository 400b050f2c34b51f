import { expect, test } from "vitest";
import { pastedLines, withValues } from "./chip-values";

test("a pasted list loses its bullets, numbers, blank lines and repeats", () => {
  const pasted = "- one\r\n\n2. two\n•three\n  (4) four\n* ONE\n-\n10) kept  already";
  expect(withValues(["Kept already"], pastedLines(pasted))).toEqual([
    "Kept already",
    "one",
    "two",
    "three",
    "four",
  ]);
});

test("a number or a sign that belongs to the phrase stays", () => {
  const lines = ["2.5 mg is my dose", "-5 degrees outside", "911 won't answer", "401(k) question"];
  expect(pastedLines(lines.join("\n"))).toEqual(lines);
});
