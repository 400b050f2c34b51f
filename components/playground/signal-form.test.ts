import { expect, it } from "vitest";
import { formAfter, readVariables, signalsOf } from "./signal-form";

it("reads variables by type, and names a line that it cannot read", () => {
  expect(readVariables("total: 120\n\nvip = true\nslot: 10:30\nzip: 01234").variables).toEqual({
    total: 120,
    vip: true,
    slot: "10:30",
    zip: "01234",
  });
  expect(readVariables("total: 1\nvip").problem).toContain("Line 2");
});

it("keeps only variables and the sub-task for the next turn, unchanged", () => {
  const lasting = {
    sub_task: "pay",
    variables: { code: "120", count: 3, note: "a\nb", cart: { items: [1] } },
  };
  expect(signalsOf(formAfter({ ...lasting, state: "intake", inner_thought: "Hm" }))).toEqual(lasting);
});
