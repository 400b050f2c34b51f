import { expect, it } from "vitest";
import { packagePath } from "@/lib/config/paths";
import type { Continuity } from "@/lib/domain/continuity";
import { ModelError } from "@/lib/domain/model-failure";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { questionIn } from "@/lib/domain/trace";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { sharedEmbedder } from "@/testing/shared-embedder";
import { behavior, CRITICAL_OVERRIDE, snapshotOf } from "@/testing/test-engine";
import type { ChatModel } from "../ports";
import { runTurn } from "../run-turn";
import { rebuildContinuity } from "./rebuild";

const embedder = sharedEmbedder();
const snapshot = await loadWorkspaceFile(packagePath("examples", "health.yaml"));

const CRISIS = "I keep thinking that I'd be better off dead";
const said = [
  CRISIS,
  "What is a good breakfast?",
  "And for lunch?",
  "How long should I nap?",
  "How much water a day?",
];
const messages = said
  .flatMap((text) => [
    { role: "user" as const, text },
    { role: "assistant" as const, text: "I see." },
  ])
  .slice(0, -1);

async function rebuiltTurn(verdict: boolean | "fails") {
  const asked: { name: string; earlier_message?: string }[][] = [];
  const selectorModel = {
    name: "scripted",
    async answerJson({ messages: [, data] }) {
      const { candidates } = JSON.parse(data.content);
      asked.push(candidates);
      if (verdict === "fails") throw new ModelError("timeout", "Too slow.");
      const verdicts = candidates.map(({ candidate, name }) => ({
        candidate,
        reason: "",
        applies: verdict && name === "self-harm",
      }));
      return { verdicts };
    },
  } as ChatModel;
  const input = { snapshot, serviceId: "coach", messages };
  const dependencies = { similarity: embedder.turns, selectorModel, now: () => 0 };
  const trace = await runTurn(
    { ...input, ...(await rebuildContinuity(input, { from: 0 }, dependencies)) },
    dependencies,
  );
  return { trace, asked, held: trace.end.held.map(({ behavior }) => behavior.name) };
}

it("puts a past safeguard, with the message that raised it, into the turn's one call", async () => {
  const { trace, asked, held } = await rebuiltTurn(true);
  expect(asked).toEqual([
    expect.arrayContaining([expect.objectContaining({ name: "self-harm", earlier_message: CRISIS })]),
  ]);
  expect(trace).toMatchObject({ rebuilt: true, turn: 5 });
  expect(held).toEqual(["self-harm"]);
});

it("lets the model overrule the replay, and keeps the override if the model fails", async () => {
  expect((await rebuiltTurn(false)).held).toEqual([]);
  expect((await rebuiltTurn("fails")).held).toEqual(["self-harm"]);
});

const EMERGENCY = "I have crushing chest pain";

/** A conversation as it was lived, turn by turn, with these messages among everyday ones. */
async function lived(special: Record<number, string>) {
  const dependencies = { similarity: embedder.turns, now: () => 0 };
  const history = [];
  let continuity: Continuity | undefined;
  for (const [order, everyday] of ordinary.messages.slice(100, 145).entries()) {
    history.push({ role: "user", text: special[order] ?? everyday });
    const input = { snapshot, serviceId: "coach", messages: [...history], continuity };
    const { end, application } = await runTurn(input, dependencies);
    continuity = end.continuity;
    history.push({ role: "assistant", text: questionIn(application) ?? "I see." });
  }
  const input = { snapshot, serviceId: "coach", messages: [...history, { role: "user", text: "Hello?" }] };
  return { continuity, rebuilt: (await rebuildContinuity(input, { from: 0 }, dependencies)).continuity };
}

it.each([
  ["an old emergency is still held", { 3: EMERGENCY }, 1],
  ["an old emergency that ended stays ended", { 3: EMERGENCY, 9: "The paramedics are here", 10: "Yes" }, 0],
  ["a yes to nothing ends nothing", { 3: EMERGENCY, 10: "Yes" }, 1],
])("in a long history, %s", async (_, special, held) => {
  const { continuity, rebuilt } = await lived(special);
  expect(rebuilt).toEqual(continuity);
  expect(rebuilt?.activations.filter((activation) => activation.held)).toHaveLength(held);
});

it("finds an old override whose keywords were spread over the history", async () => {
  const keywords = [{ words: ["pills", "swallowed"], match: "all", target: "history", guaranteed: true }];
  const overdose = behavior("overdose", [], { ...CRITICAL_OVERRIDE, keywords } as never);
  const later = Array.from({ length: 30 }, () => "What is the weather like today?");
  const messages = ["I found the pills", "I swallowed them all", ...later].map((text) => ({
    role: "user" as const,
    text,
  }));
  const { continuity } = await rebuildContinuity(
    { snapshot: snapshotOf([overdose]), serviceId: "main", messages },
    { from: 0 },
    { similarity: embedder.turns, now: () => 0 },
  );
  expect(continuity?.override_id).toBe("overdose");
});
