import { expect, test } from "vitest";
import { fieldProblems } from "@/lib/domain/errors";
import { serviceSchema } from "@/lib/domain/service";
import { withStates, withTargets, withTools } from "./names";

const service = serviceSchema.parse({
  name: "shop",
  graph: {
    states: [
      { name: "greet", tools: ["pay"], exits: [{ to: "sell", condition: "Interested." }, { to: "gone" }] },
      { name: "sell", exits: [{ to: "greet" }, { to: "sell" }] },
    ],
  },
  tools: [{ name: "pay" }],
  escalation_targets: [{ name: "Desk" }],
  conduct: { escalation_target: "Desk" },
});
const { states } = service.graph;
const renamed = <Entry extends { name: string }>(entries: Entry[], from: string, to: string) =>
  entries.map((entry) => (entry.name === from ? { ...entry, name: to } : entry));
const exitsAfter = (edited: typeof states) =>
  withStates(service, edited).graph.states.map(({ name, exits }) => `${name}: ${exits.map(({ to }) => to)}`);

test("exits follow a state that is renamed, moved or removed", () => {
  expect(exitsAfter(renamed(states, "sell", "offer"))).toEqual(["greet: offer,gone", "offer: greet,offer"]);
  expect(exitsAfter(states.toReversed())).toEqual(["sell: greet,sell", "greet: sell,gone"]);
  expect(exitsAfter(states.slice(1))).toEqual(["sell: sell"]);
});

test("states follow a tool, and the default conduct follows its target", () => {
  expect(withTools(service, renamed(service.tools, "pay", "charge")).graph.states[0]?.tools).toEqual([
    "charge",
  ]);
  expect(withTools(service, []).graph.states[0]?.tools).toEqual([]);
  const targets = renamed(service.escalation_targets, "Desk", "Team");
  expect(withTargets(service, targets).conduct.escalation_target).toBe("Team");
  expect(withTargets(service, []).conduct.escalation_target).toBe("");
});

test("two entries cannot share a name", () => {
  const { error } = serviceSchema.safeParse({
    name: "shop",
    graph: { states: renamed(states, "sell", "Greet") },
  });
  expect(error && fieldProblems(error)).toEqual([
    { field: "graph.states[1].name", message: '"Greet" is used twice' },
  ]);
});
