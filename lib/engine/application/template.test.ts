import fc from "fast-check";
import { expect, test } from "vitest";
import { fillTemplate } from "./template";

test("no user-model value opens a line, a heading or another field", () => {
  const parts = fc.constantFrom("\n", "\r", "\u2028", "#", " ", "{{user.tier}}", "{{", "}}", "$&", "$1", "a");
  const names = fc.array(parts, { maxLength: 8 }).map((list) => list.join(""));
  const property = fc.property(names, (name) => {
    const filled = fillTemplate("{{user.name}} is here", { name, tier: "SECRET" });
    expect(filled).not.toMatch(/SECRET|[\n\r\u2028]|^\s*#/);
    expect(filled.endsWith(" is here")).toBe(true);
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});

test("a missing field that the author put in brackets gets no second pair", () => {
  expect(fillTemplate("Their diet ({{user.diet}}), and {{user.diet}}.", {})).toBe(
    "Their diet (not known), and (not known).",
  );
});
