import type { Activation } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import { normalizePhrase } from "@/lib/domain/phrase";
import { scaleScore } from "../candidates/model-scale";
import type { Similarity } from "../ports";
import { isPlainYes, wasJustAsked } from "../reading/answers";
import type { Member, Roster } from "../roster";
import { isNegated } from "../selection/hedges";
import type { Judgement, WeighedTurn } from "../selection/judgement";
import { TUNING } from "../tuning";
import { exitQuestion, MISUNDERSTOOD } from "./exit-question";

const CORRECTION =
  /\b(figure of speech|(just|only|was) (joking|kidding|exaggerating|a joke|an expression)|didnt mean (it|that)|not what i meant|misunderst|misread|false alarm|not literal|not an emergency|that was a typo)/;

export async function matchExitPhrases(
  { holdable, exitPhrases, scale }: Roster,
  texts: readonly string[],
  similarity: Similarity,
): Promise<Map<Member, string>> {
  const matches = new Map<Member, string>();
  if (exitPhrases.every((phrases) => phrases.length === 0)) return matches;
  const { coverage, nearest } = await similarity.scoreGroups(exitPhrases, texts);
  const cells = [...coverage.keys()].sort((a, b) => (coverage[a] ?? 0) - (coverage[b] ?? 0));
  for (const cell of cells.filter((cell) => (coverage[cell] ?? 0) >= scaleScore(TUNING.score.exit, scale))) {
    const column = cell % holdable.length;
    const [member, phrase] = [holdable[column], exitPhrases[column]?.[nearest[cell] ?? 0]];
    if (member && phrase) matches.set(member, phrase);
  }
  return matches;
}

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
