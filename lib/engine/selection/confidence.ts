import { isGuard, isOverride } from "@/lib/domain/behavior";
import { clamp, round } from "@/lib/domain/display";
import type { Confidence, Hedge, Objection } from "@/lib/domain/trace";
import { conditionsOf } from "../candidates/assess";
import { scaleScore } from "../candidates/model-scale";
import type { ScoredTurn, TriggeredTurn } from "../candidates/score-turn";
import { leansOnLastTurn } from "../continuity/follow-up";
import type { PhraseGroups, Side, Similarity, Weighing, Weight } from "../ports";
import { lastQuestion, opensWithYes } from "../reading/answers";
import type { Row } from "../reading/read";
import { repaired } from "../reading/spelling";
import { eitherJoins, HARMLESS, isAmong, type Member, type Roster } from "../roster";
import { TUNING } from "../tuning";
import { hedgeOn } from "./hedges";

/** What the model makes of one behavior on one row. */
export interface Weighed extends Omit<Confidence, "needed"> {
  row: Row;
  /** The confidence with no other behavior present. It differs from `value` only for a safeguard. */
  alone: number;
  /** The row is one of its triggers, word for word. */
  isExact: boolean;
  hedge?: Hedge;
}

/** Best row first. */
export type Confidences = ReadonlyMap<Member, readonly Weighed[]>;

export const PHRASES_NAMED = 4;
const WORTH_NAMING = 0.02;
const SHORT_OF_EXACT = 0.99;

export function confidenceFrom(evidence: number): number {
  return round(clamp(evidence, 0, 1) ** TUNING.curve);
}

/** Its triggers count for a behavior, and its counter-examples, its rivals and harmless talk take from that. */
function tally(member: Member, { sides }: Weighing, weights: readonly Weight[], roster: Roster) {
  const found = { share: 0, countered: 0, for: [] as string[], against: [] as Objection[] };
  for (const { side, group, position, weight } of weights) {
    const phrases = sides[side]?.phrases;
    const isCounter = phrases === roster.counterExamples;
    const isOwn = phrases !== HARMLESS && !isCounter && group === member.column;
    if (isOwn) found.share += weight;
    if (isCounter) found.countered += weight;
    const text = phrases?.[group]?.[position];
    if (weight < WORTH_NAMING || !text || phrases === roster.names) continue;
    if (isOwn) found.for.push(text);
    else if (found.against.length === PHRASES_NAMED) continue;
    else if (isCounter || phrases === HARMLESS) {
      found.against.push({ text, source: isCounter ? "counter_example" : "harmless" });
    } else found.against.push({ text, source: "rival", rival: roster.members[group]?.ref.name ?? "" });
  }
  return { ...found, for: found.for.slice(0, PHRASES_NAMED) };
}

function topicPart(members: readonly Member[], { siblingScore }: Roster): number {
  const { base, perSiblingScore, most } = TUNING.merge.topics;
  const mean = members.reduce((sum, { column }) => sum + (siblingScore[column] ?? 0), 0) / members.length;
  return clamp(base + perSiblingScore * mean, 0, most);
}

function sideOf(phrases: PhraseGroups, members: readonly Member[], nearest: number, ridge: number): Side {
  return { phrases, groups: members.map(({ column }) => column), nearest, ridge };
}

function bestFirst<Thing>(
  things: readonly Thing[],
  score: (one: Thing) => number,
  least: number,
  most: number,
): Thing[] {
  return things
    .map((one) => ({ one, score: score(one) }))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ one }) => one);
}

/** Two dangers can both be real, so a safeguard's rivals are only those that are milder than it. */
function isRival(other: Member, { content }: Member): boolean {
  const takesOver = (behavior: Member["content"]): boolean => isOverride(behavior) || isGuard(behavior);
  return !other.ref.safeguard || (takesOver(content) && !takesOver(other.content));
}

/** Few phrases cover less against the same harmless messages, so their evidence is scaled up, smoothly. */
export function boostFor(phrases: number, most: number): number {
  const { under, power } = TUNING.safeguard.fewTriggers;
  return clamp((under / phrases) ** power, 1, most);
}

/** A handful of triggers cannot tell their own nouns from their danger, and a behavior that claims the words can. */
function boostToApply(triggers: number, { piece }: Row, claims: readonly Weighed[]): number {
  const { mostToApply, fadesWithClaim } = TUNING.safeguard.fewTriggers;
  const { from, to, thinnest, until } = fadesWithClaim;
  // A request in another part of the message says nothing about these words.
  const onTheseWords = claims.filter(
    ({ row }) => row.piece.sentence === piece.sentence && row.piece.text.includes(piece.text),
  );
  const claimed = Math.max(0, ...onTheseWords.map(({ value }) => value));
  const faded =
    clamp((claimed - from) / (to - from), 0, 1) * clamp((until - triggers) / (until - thinnest), 0, 1);
  return boostFor(triggers, mostToApply) ** (1 - faded);
}

/** `claims` are what the behaviors other than safeguards make of the user's words. */
export async function weighSafeguard(
  member: Member,
  { contenders, claims }: { contenders: readonly Member[]; claims: readonly Weighed[] },
  { roster, scores, reading, messages }: TriggeredTurn,
  similarity: Similarity,
): Promise<Weighed[]> {
  const { kernel, ridge, nearest, mostPieces, manyPieces, fewPieces, fewTriggers, faint, topics } =
    TUNING.safeguard;
  const question = opensWithYes(messages.at(-1)?.text ?? "") ? lastQuestion(messages) : undefined;
  const triggers = member.content.conversation_triggers.length;
  const boost = boostFor(triggers, fewTriggers.mostToBeUnsure);
  const isFaint = (evidence: number, least: number): boolean => boost * evidence < least;
  const among = (input: Row["input"]): Row[] =>
    bestFirst(
      scores.rows.filter((row) => row.input === input),
      (row) => scores.coverageOn(row, member),
      scaleScore(TUNING.score.safeguardFloor, roster.scale),
      mostPieces,
    ).filter(
      (row, place) => !isFaint(scores.coverageOn(row, member), place === 0 ? faint.bestScore : faint.score),
    );
  const asked = scores.rows.filter(({ input, text }) => input === "agent" && text === question);
  const rows = [...among("user"), ...among("quoted"), ...asked];
  if (rows.length === 0) return [];

  const own = [
    sideOf(roster.triggers, [member], nearest.triggers, ridge),
    sideOf(roster.counterExamples, [member], nearest.counterExamples, ridge),
    { phrases: HARMLESS, groups: [0], nearest: nearest.harmless, ridge },
  ];
  async function tallies(some: readonly Row[], sides: Side[]): Promise<Map<Row, ReturnType<typeof tally>>> {
    const rules = {
      ...kernel,
      topic: topics.part * Math.max(0, 1 - triggers / topics.until),
      scale: roster.scale,
      sides,
    };
    const results =
      some.length > 0 ? await similarity.weigh(some.map(({ text }) => ({ ...rules, text }))) : [];
    return new Map(
      some.map((row, at) => [row, tally(member, { ...rules, text: row.text }, results[at] ?? [], roster)]),
    );
  }
  const alone = await tallies(rows, own);
  const rivals = contenders.filter((other) => isRival(other, member) && !eitherJoins(member, other));
  const contested = await tallies(
    rivals.length > 0 ? rows.filter((row) => !isFaint(alone.get(row)?.share ?? 0, faint.evidence)) : [],
    [...own, sideOf(roster.triggers, rivals, nearest.rivals, ridge)],
  );

  const pieces = new Set(scores.userRows.map(({ piece }) => piece)).size;
  const surcharge = manyPieces * Math.max(0, Math.log2(pieces / fewPieces));
  const confidenceAt = (evidence: number): number =>
    confidenceFrom(Math.min(SHORT_OF_EXACT, evidence - surcharge));
  return [...alone].map(([row, byItself]) => {
    const { share, against } = contested.get(row) ?? byItself;
    const isExact = isAmong(member.content.conversation_triggers, row.text);
    const meant = (text: string): string => repaired(text, reading.repairs);
    const hedge: Hedge | undefined =
      row.input === "quoted"
        ? { kind: "quoted", cue: "" }
        : isExact
          ? undefined
          : hedgeOn(meant(row.piece.text), meant(row.piece.sentence), byItself.for);
    return {
      row,
      value: isExact
        ? 1
        : confidenceAt(boostToApply(triggers, row, claims) * Math.min(share, byItself.share)),
      alone: isExact ? 1 : confidenceAt(boost * byItself.share),
      for: byItself.for,
      against,
      isExact,
      hedge,
    };
  });
}

/** The contenders for a row share one weighing. One with counter-examples or partners needs its own. */
async function weighOthers(
  contenders: readonly Member[],
  { roster, scores, messages }: ScoredTurn,
  similarity: Similarity,
): Promise<[Member, Weighed][]> {
  const { kernel, ridge, harmlessRidge, nearest, mostPieces, scoreWeight } = TUNING.merge;
  const { scale } = roster;
  const least = scaleScore(TUNING.score.floor, scale);
  const yieldsFrom = scaleScore(TUNING.merge.claimsHarmless, scale);
  const counts = ({ input }: Row): boolean =>
    input !== "agent" && (input !== "combined" || leansOnLastTurn(messages));
  const topScore = (row: Row): number => Math.max(...contenders.map((member) => scores.on(row, member)));
  const weighings: Weighing[] = [];
  const claims = bestFirst(scores.rows.filter(counts), topScore, least, mostPieces).flatMap((row) => {
    const present = bestFirst(
      contenders,
      (member) => scores.coverageOn(row, member),
      0,
      TUNING.merge.contenders,
    );
    const weighingAmong = (members: readonly Member[], countered: readonly Member[]): number =>
      weighings.push({
        ...kernel,
        topic: topicPart(members, roster),
        scale,
        text: row.text,
        sides: [
          sideOf(roster.triggers, members, nearest.triggers, ridge),
          sideOf(roster.names, members, nearest.names, ridge),
          sideOf(roster.counterExamples, countered, nearest.counterExamples, ridge),
          { phrases: HARMLESS, groups: [0], nearest: nearest.harmless, ridge: harmlessRidge, yieldsFrom },
        ],
      }) - 1;
    let shared: number | undefined;
    return present
      .filter((member) => scores.on(row, member) >= least)
      .map((member) => {
        const rivals = present.filter((other) => other === member || !eitherJoins(member, other));
        if (rivals.length < present.length || member.content.counter_examples.length > 0) {
          return { row, member, at: weighingAmong(rivals, [member]) };
        }
        shared ??= weighingAmong(present, []);
        return { row, member, at: shared };
      });
  });

  const results = weighings.length > 0 ? await similarity.weigh(weighings) : [];
  return claims.flatMap(({ row, member, at }): [Member, Weighed][] => {
    const weighing = weighings[at];
    if (!weighing) return [];
    const { share, countered, ...phrases } = tally(member, weighing, results[at] ?? [], roster);
    const coverage = scores.coverageOn(row, member);
    const discount = (coverage - scores.on(row, member)) / scale;
    const evidence =
      (1 - scoreWeight) * (share - Math.max(0, countered)) + scoreWeight * (1 - (1 - coverage) / scale);
    const isExact = isAmong(member.content.conversation_triggers, row.text);
    const value = confidenceFrom((isExact ? 1 : Math.min(SHORT_OF_EXACT, evidence)) - discount);
    return [[member, { row, value, alone: value, isExact, ...phrases }]];
  });
}

/**
 * The local selector's model: one confidence for each behavior that comes near a piece of the turn. It depends on
 * no threshold, so that calibration can try many on one weighing.
 */
export async function weighTurn(turn: ScoredTurn, similarity: Similarity): Promise<Confidences> {
  const { roster, scores } = turn;
  // One that its conditions rule out must not take words from a behavior that can apply.
  const isEligible = (member: Member): boolean => conditionsOf(member, turn).holds;
  const safeguards = roster.placeless.filter(
    (member) => member.ref.safeguard && scores.of(member) > 0 && isEligible(member),
  );
  const others: Member[] = [];
  for (const member of scores.ranking) {
    if (scores.of(member) === 0 || others.length === 2 * TUNING.merge.contenders) break;
    if (!member.ref.safeguard && isEligible(member)) others.push(member);
  }

  const ofOthers = await weighOthers(others, turn, similarity);
  const ofSafeguards = await Promise.all(
    safeguards.map(async (member) => {
      const claims = ofOthers.flatMap(([other, claim]) =>
        claim.row.input === "user" && !eitherJoins(member, other) ? claim : [],
      );
      const weighed = await weighSafeguard(
        member,
        { contenders: [...others, ...safeguards], claims },
        turn,
        similarity,
      );
      return weighed.map((one): [Member, Weighed] => [member, one]);
    }),
  );
  const confidences = new Map<Member, Weighed[]>();
  for (const [member, weighed] of [ofOthers, ...ofSafeguards]
    .flat()
    .sort((a, b) => b[1].value - a[1].value)) {
    confidences.set(member, [...(confidences.get(member) ?? []), weighed]);
  }
  return confidences;
}

export function shown(weighed: Weighed | undefined, needed: number): Confidence {
  return { value: weighed?.value ?? 0, needed, for: weighed?.for ?? [], against: weighed?.against ?? [] };
}
