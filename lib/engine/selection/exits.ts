import type { Activation } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import { normalizePhrase } from "@/lib/domain/phrase";
import { exitQuestion, MISUNDERSTOOD } from "../continuity/exit-question";
import { isPlainYes, wasJustAsked } from "../reading/answers";
import type { Member } from "../roster";
import { isNegated } from "./hedges";
import type { Judgement, WeighedTurn } from "./judgement";

const CORRECTION =
  /\b(figure of speech|(just|only|was) (joking|kidding|exaggerating|a joke|an expression)|didnt mean (it|that)|not what i meant|misunderst|misread|false alarm|not literal|not an emergency|that was a typo)/;

/** "The pain is not gone" resembles "The pain is gone", and is no reason to ask. */
function statementOfExit(
  member: Member,
  { reading, exitPhrases, confidences }: WeighedTurn,
): string | undefined {
  const said = reading.said.at(-1) ?? "";
  const phrase = exitPhrases.get(member);
  if (phrase && (!isNegated(said) || isNegated(phrase))) return phrase;
  const isDenied = confidences.get(member)?.some(({ hedge }) => hedge?.kind === "denial");
  return isDenied || CORRECTION.test(normalizePhrase(said)) ? MISUNDERSTOOD : undefined;
}

/** Whether the last message is a plain yes to the question of one of these exit phrases, or of a misunderstanding. */
export function confirmsExit(messages: readonly Message[], phrases: readonly string[]): boolean {
  if (!isPlainYes(messages.at(-1)?.text ?? "")) return false;
  // A caller that never sends the agent's messages was given the question to ask.
  if (messages.every(({ role }) => role !== "assistant")) return true;
  return [...phrases, MISUNDERSTOOD].some((phrase) => wasJustAsked(messages, exitQuestion(phrase)));
}

/**
 * Similarity cannot judge an exit: "I am not safe" looks like "I am safe". So a message that resembles one
 * only raises a confirming question, and a plain yes to that question ends the override.
 */
export function judgeHeld(
  { entry, verdict }: Judgement,
  activation: Activation,
  turn: WeighedTurn,
): Judgement {
  const { member } = entry;
  const { messages, roster } = turn;
  const since_turn = activation.first_turn;
  const text = statementOfExit(member, turn);
  const isStillInDanger = verdict === "applies" && !text;
  const phrases = roster.exitPhrases[roster.holdable.indexOf(member)] ?? [];
  if (activation.confirming_exit && !isStillInDanger && confirmsExit(messages, phrases)) {
    return { entry, verdict: "no", reason: { code: "exit_confirmed" } };
  }
  const reason = text ? ({ code: "confirming_exit", since_turn, text } as const) : undefined;
  return { entry, verdict: "applies", reason: reason ?? { code: "held", since_turn } };
}
