import { expect, test, vi } from "vitest";
import { type OnProgress, shared, stateOf, tracked } from "./jobs";

test("someone who joins shared work is told its results so far, and nobody else is", async () => {
  const studio = {};
  const [ada, ben] = ["ada", "ben"].map((name) => ({ studio, actor: { name } }));
  let finish = () => {};
  const soFar = vi.fn(() => ["first"]);
  const work = shared(async (report: OnProgress<string[]>) => {
    report({ step: "checks", done: 1, total: 2 }, soFar);
    await new Promise<void>((resolve) => {
      finish = resolve;
    });
    return ["first", "second"];
  });
  const asked = tracked(ada, "findings", work.follow);
  expect(soFar).not.toHaveBeenCalled();
  expect(await stateOf(ada, "findings")).toEqual({ step: "checks", done: 1, total: 2, so_far: ["first"] });
  expect(stateOf(ben, "findings")).toBeNull();
  finish();
  expect(await asked).toEqual(["first", "second"]);
  expect(stateOf(ada, "findings")).toBeNull();
});
