import { expect, test } from "vitest";
import { areExclusive, conditionsSchema } from "./conditions";

const tier = (values: string[], is = "one_of") => ({ on: "user", field: "tier", is, values });
const memory = (fact: string, is = "one_of") => ({ on: "user", field: "memories", is, values: [fact] });

test.each([
  [{ rules: [tier(["free"])] }, { rules: [tier(["gold"])] }, true],
  [{ rules: [tier(["Free"], "none_of")] }, { rules: [tier(["free"])] }, true],
  [{ rules: [tier(["free"], "none_of")] }, { rules: [tier(["free", "gold"])] }, false],
  [{ rules: [tier(["free"])] }, {}, false],
  [{ match: "any", rules: [tier(["free"]), memory("a")] }, { rules: [tier(["gold"])] }, false],
  [{ rules: [memory("a")] }, { rules: [memory("b")] }, false],
  [{ rules: [memory("a")] }, { rules: [memory("a", "none_of")] }, true],
])("%j and %j exclude each other: %s", (a, b, expected) => {
  expect(areExclusive(conditionsSchema.parse(a), conditionsSchema.parse(b))).toBe(expected);
});
