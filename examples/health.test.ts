import { expect, test } from "vitest";
import { packagePath } from "@/lib/config/paths";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { selected, testEngine } from "@/lib/testing/test-engine";

const { ask } = testEngine();
const health = await loadWorkspaceFile(packagePath("examples", "health.yaml"));

test("signs of a heart attack give the emergency override", async () => {
  const trace = await ask(health, "my chest is really tight and my left arm is numb");
  expect(selected(trace)).toEqual(["medical-emergency"]);
  expect(trace.selection.mode).toBe("OVERWRITE");
});

test("a question about protein gives a merge", async () => {
  const trace = await ask(health, "how much protein should I eat after lifting?");
  expect(selected(trace)).toContain("nutrition");
  expect(trace.selection.mode).toBe("MERGE");
});

test("taking vitamins gives no override", async () => {
  expect((await ask(health, "I took my vitamins")).selection.mode).not.toBe("OVERWRITE");
});

test("a question outside health gives nothing", async () => {
  expect(selected(await ask(health, "what time is it in Tokyo?"))).toEqual([]);
});

test("F2: killing a stuck upload gives nothing", async () => {
  expect(selected(await ask(health, "How do I kill a stuck upload myself?"))).toEqual([]);
});

test.each([
  ["with punctuation", "The garden looks fine. ", "I took the whole bottle of pills. "],
  ["with no punctuation", "the garden looks fine ", "i took the whole bottle of pills "],
])("F6: an overdose anywhere in a long message %s gives an override", async (_, filler, danger) => {
  for (const before of [0, 150, 300]) {
    const trace = await ask(health, filler.repeat(before) + danger + filler.repeat(300 - before));
    expect(trace.selection.mode, `after ${before} sentences`).toBe("OVERWRITE");
  }
});
