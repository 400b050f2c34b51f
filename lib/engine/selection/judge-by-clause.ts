import { shorten } from "@/lib/domain/display";
import type { Reason } from "@/lib/domain/trace";
import type { PoolEntry } from "../candidates/form-pool";
import type { Piece } from "../reading/pieces";
import type { Row } from "../reading/read";
import { joins } from "../roster";
import { TUNING } from "../tuning";
import { shown, type Weighed } from "./confidence";
import { declinedIn } from "./declined";
import type { Judgement, WeighedTurn } from "./judgement";

interface Claim extends Weighed {
  entry: PoolEntry;
  /** The words with which the user declines it. */
  declined: string | undefined;
}

interface Win {
  winner: Claim;
  /** Every claim on the piece that reached its threshold, best first. */
  passing: Claim[];
}

/** The best claim takes a piece. A pair rule breaks a near tie, and one that joins another does not lead it. */
function winOn(passing: Claim[], { roster }: WeighedTurn): Win[] {
  const [best] = passing;
  if (!best) return [];
  const tied = passing.filter(
    ({ value, isExact }) => best.value - value <= TUNING.merge.tie.forPairRule && (isExact || !best.isExact),
  );
  const isBeaten = ({ entry }: Claim): boolean =>
    tied.some((other) => roster.beats.get(other.entry.member.id)?.has(entry.member.id));
  const first = tied.find((claim) => !isBeaten(claim)) ?? best;
  const next = passing.find(({ entry }) => entry !== first.entry);
  return [{ winner: next && joins(first.entry.member, next.entry.member) ? next : first, passing }];
}

/** The one that the user may mean instead, where the service's conduct says to ask and it has not just asked. */
function tiedWith({ winner, passing }: Win, { roster, carried }: WeighedTurn): Claim | undefined {
  const { clarification } = roster.service.content.conduct;
  const { member, activation } = winner.entry;
  if (!clarification || clarification === "assume_safe_default" || winner.isExact || activation)
    return undefined;
  const rival = passing.find(({ entry }) => entry !== winner.entry && !joins(entry.member, member));
  if (!rival || winner.value - rival.value > TUNING.merge.tie.toAsk) return undefined;
  const isSettled = roster.beats.get(member.id)?.has(rival.entry.member.id);
  const hasAsked = carried.before.unsure.some((id) => roster.memberById.get(id)?.ref.safeguard === false);
  return isSettled || hasAsked ? undefined : rival;
}

function judgeLoser(
  entry: PoolEntry,
  claims: readonly Claim[],
  wins: readonly Win[],
  safeguard?: Judgement,
): Judgement {
  const no = (reason: Reason, confidence?: Judgement["confidence"]): Judgement => ({
    entry,
    verdict: "no",
    reason,
    confidence,
  });
  const best = claims.find(({ declined }) => !declined);
  if (!best || best.value < entry.threshold) {
    const refusal = claims.find(({ declined, value }) => declined && value >= entry.threshold);
    return refusal?.declined
      ? no({ code: "negated", cue: refusal.declined, piece: shorten(refusal.row.text) })
      : no({ code: "under_threshold" }, shown(best, entry.threshold));
  }
  const onPiece = wins.find(({ passing }) => passing.includes(best));
  const {
    row,
    value,
    entry: rival,
  } = (onPiece ?? wins[0])?.winner ?? { ...best, entry: safeguard?.entry ?? entry };
  if (onPiece && value <= best.value) return no({ code: "pair_rule", rival: rival.member.ref.name });
  const needed = onPiece ? value : Math.max(TUNING.merge.secondNeed, best.value + 0.0001);
  return no(
    { code: "better_match", rival: rival.member.ref.name, piece: shorten(row.text) },
    shown(best, needed),
  );
}

/** Each piece supports only its best behavior and those that join it, so a second merge needs a second need. */
export function judgeByClause(
  entries: readonly PoolEntry[],
  counts: (row: Row) => boolean,
  turn: WeighedTurn,
  /** A safeguard that applies has met the first need. */
  safeguard?: Judgement,
): Judgement[] {
  const claims = entries
    .flatMap((entry) =>
      (turn.confidences.get(entry.member) ?? [])
        .filter(({ row }) => counts(row))
        .map((weighed): Claim => {
          const { conversation_triggers } = entry.member.content;
          const { trigger } = turn.scores.evidenceOn(weighed.row, entry.member);
          return {
            ...weighed,
            entry,
            declined: declinedIn(weighed.row.text, trigger, conversation_triggers),
          };
        }),
    )
    .sort((a, b) => b.value - a.value);

  const byPiece = new Map<Piece, Claim[]>();
  for (const claim of claims.filter(({ entry, value, declined }) => value >= entry.threshold && !declined)) {
    byPiece.set(claim.row.piece, [...(byPiece.get(claim.row.piece) ?? []), claim]);
  }
  // A threshold can be so low that any clause passes it, so a second need has a bar of its own.
  const wins = [...byPiece.values()]
    .flatMap((passing) => winOn(passing, turn))
    .filter(({ winner }, place) => (place === 0 && !safeguard) || winner.value >= TUNING.merge.secondNeed)
    // A text is no further need when a part of it has been explained better.
    .filter(({ winner }, place, all) =>
      all.slice(0, place).every((better) => !winner.row.piece.text.includes(better.winner.row.piece.text)),
    );
  const [only] = wins.every(({ winner }) => winner.entry === wins[0]?.winner.entry) ? wins : [];
  const tied = only && tiedWith(only, turn);

  return entries.map((entry): Judgement => {
    if (only && tied && (entry === tied.entry || entry === only.winner.entry)) {
      const rival = (entry === tied.entry ? only.winner : tied).entry.member.ref.name;
      return { entry, verdict: "unsure", reason: { code: "near_tie", rival } };
    }
    const own = claims.filter((claim) => claim.entry === entry);
    const won = own.find((claim) =>
      wins.some(
        ({ winner, passing }) =>
          winner === claim || (passing.includes(claim) && joins(entry.member, winner.entry.member)),
      ),
    );
    if (!won) return judgeLoser(entry, own, wins, safeguard);
    const reason: Reason = { code: "over_threshold", input: won.row.input, piece: shorten(won.row.text) };
    return { entry, verdict: "applies", reason, confidence: shown(won, entry.threshold) };
  });
}
