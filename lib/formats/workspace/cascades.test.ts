import { expect, test } from "vitest";
import { importFiles } from "@/testing/import-files";
import { workspaceOf } from "../read-workspace";

test("a condition can name a behavior further down the file, and keeps a name that is unknown", async () => {
  const behaviors = [
    { name: "breathing", conditions: { rules: [{ on: "applied", values: ["Work stress", "gone"] }] } },
    { id: "s1", name: "Work stress", conversation_triggers: ["I am stressed"] },
  ];
  const imported = await importFiles({ "w.json": JSON.stringify({ behaviors }) });
  expect(workspaceOf(imported).behaviors[0]?.content.conditions.rules[0]?.values).toEqual(["s1", "gone"]);
  expect(JSON.stringify(imported)).toContain("is not a behavior here");
});
