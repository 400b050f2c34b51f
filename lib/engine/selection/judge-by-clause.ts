import type { PoolEntry } from "../candidates/form-pool";
import { type Row, shorten } from "../candidates/measure";
import type { Judgement, Situation } from "./judgement";
import { type OwnEvidence, overThreshold, ownEvidence, shortOfThreshold } from "./own-evidence";

interface Claim extends OwnEvidence {
  entry: PoolEntry;
}

/** The best score takes a piece, unless a pair rule gives it to another that also reached its threshold there. */
function winnerOf(
  row: Row,
  claims: readonly Claim[],
  { roster, measured }: Situation,
): PoolEntry | undefined {
  const rivals = claims
    .filter(({ passing }) => passing.includes(row))
    .map(({ entry }) => entry)
    .sort((a, b) => measured.scoreOn(row, b.member) - measured.scoreOn(row, a.member));
  const above = (entry: PoolEntry): PoolEntry | undefined =>
    rivals.find(({ member }) => roster.beats.get(member.id)?.has(entry.member.id));
  let winner = rivals[0];
  for (let steps = 0; winner && steps < rivals.length; steps++) winner = above(winner) ?? winner;
  return winner;
}

/** Each piece supports only its best behavior, so a second merge needs a second need. */
export function judgeByClause(
  entries: readonly PoolEntry[],
  rows: readonly Row[],
  situation: Situation,
): Judgement[] {
  const { measured } = situation;
  const claims = entries.map((entry) => ({
    entry,
    ...ownEvidence(entry.member, entry.threshold, rows, measured),
  }));
  const winners = new Map(rows.map((row) => [row, winnerOf(row, claims, situation)]));

  return claims.map(({ entry, passing, veto }): Judgement => {
    const won = passing.find((row) => winners.get(row) === entry);
    if (won) return { entry, applies: true, reason: overThreshold(won, entry, entry.threshold, measured) };
    const [lost] = passing;
    const rival = lost && winners.get(lost);
    if (!lost || !rival)
      return { entry, applies: false, reason: veto ?? shortOfThreshold(entry, entry.threshold) };
    return {
      entry,
      applies: false,
      reason: { code: "better_match", rival: rival.member.ref.name, piece: shorten(lost.text) },
    };
  });
}
