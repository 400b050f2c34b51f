import { z } from "zod";
import { ModelError } from "@/lib/domain/model-failure";
import type { PoolEntry } from "../candidates/form-pool";
import { shorten } from "../candidates/measure";
import type { ChatModel } from "../ports";
import type { Judgement, Situation } from "./judgement";
import { selectorPrompt } from "./selector-prompt";

const TOKENS_PER_VERDICT = 70;

/** The reason comes before the verdict, so that the model has thought before it decides. */
const answerSchema = z.object({
  verdicts: z.array(z.object({ candidate: z.int(), reason: z.string(), applies: z.boolean() })),
});

/** One call. Numbers outside the pool are ignored; a candidate left out is a failure, not a no. */
export async function selectWithModel(
  entries: readonly PoolEntry[],
  situation: Situation,
  model: ChatModel,
  signal?: AbortSignal,
): Promise<Judgement[]> {
  const { verdicts } = await model.answerJson({
    messages: selectorPrompt(entries, situation),
    schema: answerSchema,
    schemaName: "verdicts",
    maxTokens: TOKENS_PER_VERDICT * (entries.length + 1),
    signal,
  });
  return entries.map((entry, position) => {
    const verdict = verdicts.find(({ candidate }) => candidate === position + 1);
    if (!verdict)
      throw new ModelError("unreadable", `The model gave no verdict on ${entry.member.ref.name}.`);
    return { entry, applies: verdict.applies, reason: { code: "model", text: shorten(verdict.reason) } };
  });
}
