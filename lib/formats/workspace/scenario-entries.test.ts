import { expect, test } from "vitest";
import { readWorkspace } from "../read-workspace";

const KNOWN = {
  services: [{ id: "s1", name: "shop", tools: [{ name: "refund" }] }],
  personas: [{ id: "p1", name: "Regular" }],
  behaviors: [{ id: "b1", name: "theft" }],
};
const read = (...scenarios: object[]) =>
  readWorkspace([{ name: "w.json", bytes: Buffer.from(JSON.stringify({ ...KNOWN, scenarios })) }]);

test("names become ids, and the first service is the default", async () => {
  const turns = [{ text: "hi", signals: { end_overrides: ["theft"] }, expect: { in_pool: ["theft"] } }];
  expect((await read({ name: "One", persona: "Regular", turns })).scenarios[0]?.content).toMatchObject({
    service: "s1",
    persona: "p1",
    turns: [{ signals: { end_overrides: ["b1"] }, expect: { in_pool: ["b1"] } }],
  });
});

test.each([
  [{ service: "bank" }, '"bank" is not a service'],
  [{ persona: "Nobody" }, '"Nobody" is not a persona'],
  [{ turns: [{ text: "hi", expect: { tools_not_offered: ["refnud"] } }] }, '"refnud" is not a tool'],
  [{ turns: [{ text: "hi", expect: { rubrics: ["charm"] } }] }, "must be one of: relevance"],
  [{ turns: [{ text: "hi", expect: { selcted: ["theft"] } }] }, "is not a known field"],
  [{ name: "One" }, '"One" is used twice'],
])("%j is refused", async (fields, message) => {
  await expect(read({ name: "One" }, { name: "Two", ...fields })).rejects.toThrow(message);
});
