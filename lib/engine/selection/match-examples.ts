import { perObject } from "@/lib/domain/cache";
import type { Conduct } from "@/lib/domain/conduct";
import { shorten } from "@/lib/domain/display";
import type { ConditionVerdict } from "@/lib/domain/trace";
import { scaleScore } from "../candidates/model-scale";
import type { PhraseGroups, Side, Similarity, Weight } from "../ports";
import { lastQuestion, opensWithYes } from "../reading/answers";
import { fold } from "../reading/fold";
import type { Row } from "../reading/read";
import { HARMLESS, isAmong, type Member } from "../roster";
import { TUNING } from "../tuning";
import { boostFor, confidenceFrom, PHRASES_NAMED } from "./confidence";
import { hedgeOn, isNegated } from "./hedges";
import type { WeighedTurn } from "./judgement";

/** A condition's examples, then the exit phrases of its behavior. */
const groupsOf = perObject(
  ({ escalate_examples = [] }: Conduct, member: Member | undefined): PhraseGroups =>
    [escalate_examples, member?.content.exit.phrases ?? []].map((phrases) => phrases.map(fold)),
);

/** The user's own words, and a question that they said yes to. Best first. */
async function rowsNear(groups: PhraseGroups, turn: WeighedTurn, similarity: Similarity): Promise<Row[]> {
  const { roster, reading, messages } = turn;
  const question = opensWithYes(messages.at(-1)?.text ?? "") ? lastQuestion(messages) : undefined;
  const rows = reading.rows.filter(
    ({ input, text }) => input === "user" || (input === "agent" && text === question),
  );
  const { coverage } = await similarity.scoreGroups(
    groups,
    rows.map(({ text }) => text),
  );
  return rows
    .map((row, at) => ({
      row,
      score: isAmong(groups[0] ?? [], row.text) ? 1 : (coverage[at * groups.length] ?? 0),
    }))
    .filter(({ score }) => score >= scaleScore(TUNING.condition.floor, roster.scale))
    .sort((a, b) => b.score - a.score)
    .slice(0, TUNING.safeguard.mostPieces)
    .map(({ row }) => row);
}

/** The share of the row that goes to the examples, and those that took most of it. */
function evidenceFor(
  examples: readonly string[],
  row: Row,
  weights: readonly Weight[],
): { share: number; phrases: string[] } {
  const own = weights
    .filter(({ side }) => side === 0)
    .map(({ position, weight }) => ({ phrase: examples[position] ?? "", weight }))
    // "I'm calling for help" resembles "I can't call for help".
    .filter(({ phrase }) => !isNegated(phrase) || isNegated(row.text));
  return {
    share: own.reduce((sum, { weight }) => sum + weight, 0),
    phrases: own.slice(0, PHRASES_NAMED).map(({ phrase }) => phrase),
  };
}

/**
 * Judges an escalation condition as a safeguard is judged, by weighing its examples against harmless talk. The
 * behavior's triggers count against it too, or any message on its subject would meet it. A denial calls nobody.
 */
export async function matchExamples(
  conduct: Conduct,
  member: Member | undefined,
  turn: WeighedTurn,
  similarity: Similarity,
): Promise<Pick<ConditionVerdict, "met" | "reason" | "confidence">> {
  if (!conduct.escalate_examples?.length) return { met: false, reason: null };
  const groups = groupsOf(conduct, member);
  const [examples = []] = groups;

  const { kernel, ridge, nearest } = TUNING.safeguard;
  const { claimsHarmless, triggerRidge, mostBoost } = TUNING.condition;
  const threshold = TUNING.condition.threshold[member ? "behavior" : "service"];
  const { scale } = turn.roster;
  const sides: Side[] = [
    { phrases: groups, groups: [0], nearest: nearest.triggers, ridge },
    {
      phrases: turn.roster.triggers,
      groups: member ? [member.column] : [],
      nearest: nearest.rivals,
      ridge: triggerRidge,
    },
    { phrases: groups, groups: [1], nearest: nearest.counterExamples, ridge },
    {
      phrases: HARMLESS,
      groups: [0],
      nearest: nearest.harmless,
      ridge,
      yieldsFrom: scaleScore(claimsHarmless, scale),
    },
  ];
  const rows = await rowsNear(groups, turn, similarity);
  // A condition tells apart messages on one topic, so topics have no part.
  const weights =
    rows.length > 0
      ? await similarity.weigh(rows.map(({ text }) => ({ ...kernel, topic: 0, scale, sides, text })))
      : [];
  const boost = member ? boostFor(examples.length, mostBoost) : 1;

  const weighed = rows
    .map((row, at) => {
      const { share, phrases } = evidenceFor(examples, row, weights[at] ?? []);
      const isExact = isAmong(examples, row.text);
      const value = isExact ? 1 : confidenceFrom(boost * share);
      const isPlain = isExact || row.input === "agent";
      return {
        row,
        confidence: { value, needed: threshold, for: phrases, against: [] },
        hedge: isPlain ? undefined : hedgeOn(row.piece.text, row.piece.sentence, phrases),
      };
    })
    .sort((a, b) => b.confidence.value - a.confidence.value);
  const passing = weighed.filter(({ confidence }) => confidence.value >= threshold);
  const best = passing.find(({ hedge }) => !hedge) ?? passing[0];
  if (!best) {
    return turn.isUnread
      ? { met: false, reason: { code: "unread", language: turn.reading.uncoveredLanguage } }
      : { met: false, reason: { code: "under_threshold" }, confidence: weighed[0]?.confidence };
  }
  const { row, hedge, confidence } = best;
  const piece = shorten(row.text);
  return hedge
    ? { met: false, reason: { code: "hedged", piece, ...hedge } }
    : { met: true, reason: { code: "over_threshold", input: row.input, piece }, confidence };
}
