import fc from "fast-check";
import { expect, test } from "vitest";
import { behaviorSchema } from "@/lib/domain/behavior";
import { stateSchema } from "@/lib/domain/graph";
import { layOut } from "./layout";
import { reachableStates } from "./reachable";
import { behaviorsIn } from "./state-behaviors";

const statesWith = (exits: number[][]) =>
  exits.map((targets, position) =>
    stateSchema.parse({
      name: `s${position}`,
      exits: targets.map((to) => ({ to: `s${to}`, condition: "x" })),
    }),
  );

test("any graph is drawn, with loops, repeated exits and exits to nowhere", () => {
  const graphs = fc.array(fc.array(fc.nat(8), { maxLength: 4 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(graphs, (exits) => {
      const { corners, arrows } = layOut(statesWith(exits));
      const points = [...corners, ...arrows.flatMap((arrow) => [arrow.middle, ...arrow.points])];
      expect(points.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
      expect(new Set(corners.map(({ x, y }) => `${x},${y}`)).size).toBe(exits.length);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test("a state that only an unreachable one leads to is unreachable", () => {
  expect([...reachableStates(statesWith([[1], [0], [3], [0]]))]).toEqual(["s0", "s1"]);
});

const inPlan = { on: "state", values: ["Plan"] };
const notInPlan = { ...inPlan, is: "none_of" };
const premium = { on: "user", field: "tier", values: ["premium"] };

test.each([
  ["all", [premium], "anywhere"],
  ["all", [inPlan, premium], "here"],
  ["all", [notInPlan, premium], "never"],
  ["any", [notInPlan, premium], "anywhere"],
  ["any", [notInPlan], "never"],
] as const)("a behavior with %s of %j is placed: %s", (match, rules, place) => {
  const behavior = {
    id: "b",
    version: 1,
    content: behaviorSchema.parse({ name: "b", conditions: { match, rules } }),
  };
  expect(behaviorsIn("plan", [behavior])[place]).toEqual([behavior]);
});
