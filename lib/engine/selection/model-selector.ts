import { z } from "zod";
import { shorten } from "@/lib/domain/display";
import { ModelError } from "@/lib/domain/model-failure";
import type { SelectionStage } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { ChatModel } from "../ports";
import type { EscalationCondition, ModelRulings } from "./escalation-conditions";
import type { Judgement, WeighedTurn } from "./judgement";
import { type Questions, selectorPrompt } from "./selector-prompt";

const TOKENS_PER_VERDICT = 70;

export interface Answers {
  judgements: Judgement[];
  rulings: ModelRulings;
  stateChange: SelectionStage["state_change"];
}

// Each reason comes before its verdict, so that the model has thought before it decides.
const verdictsSchema = z.array(z.object({ candidate: z.int(), reason: z.string(), applies: z.boolean() }));
const exitsSchema = z.array(z.object({ override: z.int(), reason: z.string(), met: z.boolean() }));
const conditionsSchema = z.array(z.object({ condition: z.int(), reason: z.string(), met: z.boolean() }));
const moveSchema = z.object({ reason: z.string(), next: z.string() });

/** A missing exit or move changes nothing, which is the safe reading of both. A missing condition is left to its examples. */
const answerSchema = z.object({
  verdicts: verdictsSchema,
  exits: exitsSchema.default([]),
  conditions: conditionsSchema.default([]),
  state: moveSchema.default({ reason: "", next: "" }),
});
type Answer = Pick<z.infer<typeof answerSchema>, "verdicts"> & Partial<z.infer<typeof answerSchema>>;

function schemaFor({ held, conditions, state }: Questions): z.ZodType<Answer> {
  const asked = {
    verdicts: true,
    ...(held.length > 0 && { exits: true }),
    ...(conditions.length > 0 && { conditions: true }),
    ...(state && { state: true }),
  };
  return answerSchema.pick(asked as { verdicts: true });
}

function judgeCandidate(entry: PoolEntry, position: number, { verdicts }: Answer): Judgement {
  const verdict = verdicts.find(({ candidate }) => candidate === position + 1);
  if (!verdict) throw new ModelError("unreadable", `The model gave no verdict on ${entry.member.ref.name}.`);
  return {
    entry,
    verdict: verdict.applies ? "applies" : "no",
    reason: { code: "model", text: shorten(verdict.reason) },
  };
}

function judgeExit(entry: PoolEntry, position: number, { exits }: Answer): Judgement {
  const exit = exits?.find(({ override }) => override === position + 1);
  return exit?.met
    ? { entry, verdict: "no", reason: { code: "exit_met", text: shorten(exit.reason) } }
    : { entry, verdict: "applies", reason: { code: "held", since_turn: entry.activation?.first_turn ?? 1 } };
}

function rulingsOn(conditions: readonly EscalationCondition[], answer: Answer): ModelRulings {
  return new Map(
    conditions.flatMap(({ conduct }, position) => {
      const ruling = answer.conditions?.find(({ condition }) => condition === position + 1);
      return ruling
        ? [[conduct, { met: ruling.met, reason: { code: "model", text: shorten(ruling.reason) } }] as const]
        : [];
    }),
  );
}

/** One call. Whatever it names outside the questions is ignored; a candidate left out is a failure, not a no. */
export async function selectWithModel(
  questions: Questions,
  turn: WeighedTurn,
  model: ChatModel,
  signal?: AbortSignal,
): Promise<Answers> {
  const { candidates, held, conditions, state } = questions;
  const answer = await model.answerJson({
    messages: selectorPrompt(questions, turn),
    schema: schemaFor(questions),
    schemaName: "verdicts",
    maxTokens: TOKENS_PER_VERDICT * (candidates.length + held.length + conditions.length + 2),
    signal,
  });
  const exit = state?.exits.find(({ to }) => to === answer.state?.next && to !== state.name);
  return {
    judgements: [
      ...candidates.map((entry, position) => judgeCandidate(entry, position, answer)),
      ...held.map((entry, position) => judgeExit(entry, position, answer)),
    ],
    rulings: rulingsOn(conditions, answer),
    stateChange:
      state && exit ? { from: state.name, to: exit.to, reason: shorten(answer.state?.reason ?? "") } : null,
  };
}
