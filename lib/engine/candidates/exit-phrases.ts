import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import { TUNING } from "../tuning";
import { scaleScore } from "./model-scale";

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
