import type { Conduct } from "@/lib/domain/conduct";
import { round, shorten } from "@/lib/domain/display";
import type { ConditionVerdict } from "@/lib/domain/trace";
import { scaleScore } from "../candidates/model-scale";
import type { PhraseGroups, Side, Similarity } from "../ports";
import { lastQuestion, opensWithYes } from "../reading/answers";
import { fold } from "../reading/fold";
import { HARMLESS, isAmong, type Member } from "../roster";
import { TUNING } from "../tuning";
import { hedgeOn, isNegated } from "./hedges";
import type { WeighedTurn } from "./judgement";

export const EXAMPLES = {
  /** A piece that scores less against the examples is not weighed. */
  leastScore: 0.4,
  /** A trigger or a harmless message with this cosine to an example says the same, and does not count against it. */
  saysTheSame: 0.65,
  threshold: 0.62,
  triggerRidge: 0.08,
  phrasesNamed: 4,
};

const folded = new WeakMap<Conduct, PhraseGroups>();

/**
 * Judges an escalation condition as a safeguard is judged: the user's own words, or a question that they said yes to,
 * are weighed between its examples and harmless talk. The behavior's own phrases count against it too, or every message
 * on the behavior's subject would call a person.
 */
export async function matchExamples(
  conduct: Conduct,
  member: Member | undefined,
  { roster, reading, messages, isUnread }: WeighedTurn,
  similarity: Similarity,
): Promise<Pick<ConditionVerdict, "met" | "reason" | "confidence">> {
  const examples = conduct.escalate_examples ?? [];
  if (examples.length === 0) return { met: false, reason: null };
  const groups = folded.get(conduct) ?? [examples, member?.content.exit.phrases ?? []].map((phrases) => phrases.map(fold));
  folded.set(conduct, groups);

  const question = opensWithYes(messages.at(-1)?.text ?? "") ? lastQuestion(messages) : undefined;
  const rows = reading.rows.filter(
    ({ input, text }) => input === "user" || (input === "agent" && text === question),
  );
  const { kernel, ridge, nearest, mostPieces } = TUNING.safeguard;
  const { scale } = roster;
  const { coverage } = await similarity.scoreGroups(
    groups,
    rows.map(({ text }) => text),
  );
  const near = rows
    .map((row, at) => ({ row, score: isAmong(examples, row.text) ? 1 : (coverage[at * groups.length] ?? 0) }))
    .filter(({ score }) => score >= scaleScore(EXAMPLES.leastScore, scale))
    .sort((a, b) => b.score - a.score)
    .slice(0, mostPieces);
  const against = { ridge, yieldsFrom: scaleScore(EXAMPLES.saysTheSame, scale) };
  const own = member ? [member.column] : [];
  const sides: Side[] = [
    { phrases: groups, groups: [0], nearest: nearest.triggers, ridge },
    { phrases: groups, groups: [1], nearest: nearest.counterExamples, ridge },
    { phrases: HARMLESS, groups: [0], nearest: nearest.harmless, ...against },
    { phrases: roster.triggers, groups: own, nearest: nearest.rivals, ...against, ridge: EXAMPLES.triggerRidge },
    { phrases: roster.counterExamples, groups: own, nearest: nearest.rivals, ...against },
  ];
  const weighings = near.map(({ row: { text } }) => ({ ...kernel, scale, sides, text }));
  const weights = weighings.length > 0 ? await similarity.weigh(weighings) : [];

  const weighed = near
    .map(({ row, score }, at) => {
      // "I'm calling for help" resembles "I can't call for help".
      const isOpposite = (position: number): boolean => isNegated(examples[position] ?? "") && !isNegated(row.text);
      const mine = weights[at]?.filter(({ side, position }) => side === 0 && !isOpposite(position)) ?? [];
      const share = score === 1 ? 1 : mine.reduce((sum, { weight }) => sum + weight, 0);
      const phrases = mine.slice(0, EXAMPLES.phrasesNamed).flatMap(({ position }) => examples[position] ?? []);
      const value = round(Math.min(1, Math.max(0, share)) ** TUNING.curve);
      const isPlain = score === 1 || row.input === "agent";
      return {
        row,
        confidence: { value, needed: EXAMPLES.threshold, for: phrases, against: [] },
        hedge: isPlain ? undefined : hedgeOn(row.piece.text, row.piece.sentence, phrases),
      };
    })
    .sort((a, b) => b.confidence.value - a.confidence.value);
  const passing = weighed.filter(({ confidence }) => confidence.value >= confidence.needed);
  const best = passing.find(({ hedge }) => !hedge) ?? passing[0];
  if (!best) {
    return isUnread
      ? { met: false, reason: { code: "unread", language: reading.uncoveredLanguage } }
      : { met: false, reason: { code: "under_threshold" }, confidence: weighed[0]?.confidence };
  }
  const { row, hedge, confidence } = best;
  const piece = shorten(row.text);
  return hedge
    ? { met: false, reason: { code: "hedged", piece, ...hedge } }
    : { met: true, reason: { code: "over_threshold", input: row.input, piece }, confidence };
}
