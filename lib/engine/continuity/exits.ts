import type { Activation } from "@/lib/domain/continuity";
import type { Reason } from "@/lib/domain/trace";
import { scaleScore } from "../candidates/model-scale";
import type { Observation } from "../candidates/observe";
import { isPlainYes } from "../plain-answer";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";

/** Generous, since a match only makes the agent ask. */
const RESEMBLES_EXIT = 0.45;

export async function matchExitPhrases(
  { holdable, exitPhrases, scale }: Roster,
  texts: readonly string[],
  similarity: Similarity,
): Promise<Map<Member, string>> {
  const matches = new Map<Member, string>();
  if (exitPhrases.every((phrases) => phrases.length === 0)) return matches;
  const { coverage, nearest } = await similarity.scoreGroups(exitPhrases, texts);
  const cells = [...coverage.keys()].sort((a, b) => (coverage[a] ?? 0) - (coverage[b] ?? 0));
  for (const cell of cells.filter((cell) => (coverage[cell] ?? 0) >= scaleScore(RESEMBLES_EXIT, scale))) {
    const column = cell % holdable.length;
    const [member, phrase] = [holdable[column], exitPhrases[column]?.[nearest[cell] ?? 0]];
    if (member && phrase) matches.set(member, phrase);
  }
  return matches;
}

/**
 * Similarity cannot judge an exit: "I am not safe" looks like "I am safe". So a message that resembles one
 * only raises a confirming question, and a plain yes to that ends the override.
 */
export function judgeHeld(
  member: Member,
  { first_turn: since_turn, confirming_exit }: Activation,
  { messages, exitPhrases }: Observation,
): { applies: boolean; reason: Reason } {
  if (confirming_exit && isPlainYes(messages.at(-1)?.text ?? "")) {
    return { applies: false, reason: { code: "exit_confirmed" } };
  }
  const text = exitPhrases.get(member);
  return {
    applies: true,
    reason: text ? { code: "confirming_exit", since_turn, text } : { code: "held", since_turn },
  };
}
