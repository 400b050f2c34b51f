import type { Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import { type Row, shorten } from "../candidates/measure";
import type { Judgement, Situation } from "./judgement";
import { type OwnEvidence, ownEvidence, shortOfThreshold } from "./own-evidence";

/** `passing` holds the pieces on which its score or its match reaches its threshold. */
interface Claim extends OwnEvidence {
  entry: PoolEntry;
}

interface Win {
  row: Row;
  entry: PoolEntry;
  /** The best match on the piece, which a pair rule may have handed to `entry`. */
  match: number;
}

/** The best match takes a piece, unless a pair rule gives it to another that also has a claim there. */
function winOn(row: Row, claims: readonly Claim[], { roster, matches }: Situation): Win[] {
  const rivals = claims
    .filter(({ passing }) => passing.includes(row))
    .map(({ entry }) => ({ row, entry, match: matches.on(row, entry.member) }))
    .sort((a, b) => b.match - a.match);
  const best = rivals.find(({ entry, match }) => match >= entry.threshold);
  if (!best) return [];
  let { entry } = best;
  for (let steps = 0; steps < rivals.length; steps++) {
    const loser = entry.member.id;
    entry = rivals.find((rival) => roster.beats.get(rival.entry.member.id)?.has(loser))?.entry ?? entry;
  }
  return [{ ...best, entry }];
}

/** A threshold can be fitted so low that any clause passes it, so a second need has a bar of its own. */
function winsOf(rows: readonly Row[], claims: readonly Claim[], situation: Situation): Win[] {
  const wins = rows.flatMap((row) => winOn(row, claims, situation)).sort((a, b) => b.match - a.match);
  return wins.filter(({ match }, place) => place === 0 || match >= situation.roster.secondNeed);
}

function whyNot(
  { entry, passing: [row], veto }: Claim,
  wins: readonly Win[],
  { matches }: Situation,
): Reason {
  const { member, threshold } = entry;
  if (!row) return veto ?? shortOfThreshold(entry, threshold);
  const piece = shorten(row.text);
  const score = matches.on(row, member);
  const rivalry = matches.rivalryOn(row, member);
  const winner = wins.find((win) => win.row === row) ?? (score >= threshold ? wins[0] : undefined);
  if (winner)
    return { code: "better_match", rival: winner.entry.member.ref.name, piece: shorten(winner.row.text) };
  return rivalry
    ? { code: "contested", score, threshold, piece, rivalry }
    : { code: "under_threshold", score, threshold };
}

/** Each piece supports only its best behavior, so a second merge needs a second need. */
export function judgeByClause(
  entries: readonly PoolEntry[],
  rows: readonly Row[],
  situation: Situation,
): Judgement[] {
  const { measured, matches } = situation;
  const claims = entries.map((entry) => {
    const strength = (row: Row): number =>
      Math.max(measured.scoreOn(row, entry.member), matches.on(row, entry.member));
    return { entry, ...ownEvidence(entry.member, entry.threshold, rows, measured, strength) };
  });
  const wins = winsOf(rows, claims, situation);

  return claims.map((claim): Judgement => {
    const { entry } = claim;
    const won = wins.find((win) => win.entry === entry);
    if (!won) return { entry, applies: false, reason: whyNot(claim, wins, situation) };
    const { row } = won;
    const match = matches.on(row, entry.member);
    const byMatch = match >= entry.threshold;
    const reason: Reason = {
      code: "over_threshold",
      score: byMatch ? match : measured.scoreOn(row, entry.member),
      threshold: entry.threshold,
      input: row.input,
      piece: shorten(row.text),
      rivalry: byMatch ? matches.rivalryOn(row, entry.member) : undefined,
    };
    return { entry, applies: true, reason };
  });
}
