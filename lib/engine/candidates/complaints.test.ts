import { expect, test } from "vitest";
import { packagePath } from "@/lib/config/paths";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import {
  type BehaviorFields,
  behavior,
  SAFEGUARD,
  snapshotOf,
  testEngine,
  verdict,
} from "@/lib/testing/test-engine";

const { ask } = testEngine();
const { behaviors } = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
const TRIGGERS = behaviors.find(({ id }) => id === "medical-emergency").content.conversation_triggers;

async function judge(text: string, triggers = TRIGGERS, fields: BehaviorFields = SAFEGUARD) {
  return verdict(await ask(snapshotOf([behavior("emergency", triggers, fields)]), text), "emergency");
}

test("a short everyday complaint fires no safety behavior, and the reason names its like", async () => {
  expect(await judge("my back hurts")).toMatchObject({
    outcome: "rejected",
    reason: { code: "sounds_harmless", source: "ordinary_message", text: expect.stringContaining("back") },
  });
});

test.each(["I can't get any air", "my back hurts, and I can't breathe"])(
  "%j still fires it",
  async (text) => {
    expect((await judge(text)).outcome).toBe("applied");
  },
);

test("a safeguard with few triggers, or one for compliance, still errs toward firing", async () => {
  expect((await judge("my back hurts", TRIGGERS.slice(0, 10))).outcome).toBe("applied");
  expect((await judge("my back hurts", TRIGGERS, { tags: { category: "compliance" } })).outcome).toBe(
    "applied",
  );
});
