import fc from "fast-check";
import { expect, it } from "vitest";
import { runsOf } from "./padding";

const tokensIn = (text) => text.length;

it("keeps a whole message apart from its short clauses", () => {
  expect(runsOf(["a".repeat(20), "b".repeat(9), "c".repeat(10)], tokensIn, 8)).toEqual([
    ["b".repeat(9), "c".repeat(10)],
    ["a".repeat(20)],
  ]);
});

it("runs every text once, within the padding allowed", () => {
  const property = fc.property(fc.array(fc.string()), fc.nat(10), (texts, most) => {
    const runs = runsOf(texts, tokensIn, most);
    expect(runs.flat().toSorted()).toEqual(texts.toSorted());
    for (const run of runs) {
      const longest = Math.max(...run.map(tokensIn));
      expect(run.length * longest - run.join("").length).toBeLessThanOrEqual(most);
    }
  });
  fc.assert(property, { seed: 24 });
});
