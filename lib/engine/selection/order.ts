import { isCrisisTo, isGuard, isOverride, PRIORITIES, rankClass } from "@/lib/domain/behavior";
import { isInside } from "@/lib/domain/phrase";
import type { Verdict } from "@/lib/domain/trace";
import { runLength } from "../continuity/open-turn";
import { joins, type Member } from "../roster";
import { judgeGuaranteed } from "./judge-hits";
import { applies, type Judgement, type WeighedTurn } from "./judgement";

export interface Decision {
  /** Winner first. */
  applied: Judgement[];
  /** Those of them that a guard outranked, and that apply because it must not mask a crisis. */
  unmasked: Judgement[];
  unsure: Judgement[];
  shutOut: Judgement[];
  overLimit: Judgement[];
  rejected: Judgement[];
}

/** By priority, and at the same priority a guard before guidance. */
function precedenceOf({ content }: Member): number {
  return 2 * PRIORITIES.indexOf(content.tags.priority ?? "medium") + (isGuard(content) ? 0 : 1);
}

/** A keyword is an exact match, so it counts as full confidence. */
function strengthOf({ entry, confidence }: Judgement): number {
  const { hits } = entry;
  const score = confidence?.value ?? entry.score;
  return Math.max(score, ...hits.map((hit) => (hit.kind === "keyword" ? 1 : hit.score)));
}

/**
 * By class; within a class by pair rule, precedence, the more specific trigger, confidence and id.
 * Pair rules and specificity rank only some pairs, so they cannot be a sort key: each place goes
 * to the best of those that nothing left outranks.
 */
function rank(judgements: readonly Judgement[], { roster, scores }: WeighedTurn): Judgement[] {
  const left = judgements
    .map((judgement) => {
      const { member, hits } = judgement.entry;
      const keyword = hits.find((hit) => hit.kind === "keyword")?.words[0];
      const trigger = keyword ?? scores.evidence(member)[0]?.trigger ?? "";
      return {
        judgement,
        member,
        trigger,
        precedence: precedenceOf(member),
        strength: strengthOf(judgement),
      };
    })
    .sort(
      (a, b) =>
        a.precedence - b.precedence || b.strength - a.strength || (a.member.id < b.member.id ? -1 : 1),
    );

  const ranked: Judgement[] = [];
  while (left.length > 0) {
    const topClass = Math.min(...left.map(({ member }) => rankClass(member.content)));
    const peers = left.filter(({ member }) => rankClass(member.content) === topClass);
    const unbeaten = peers.filter(
      (one) => !peers.some(({ member }) => roster.beats.get(member.id)?.has(one.member.id)),
    );
    const contenders = unbeaten.length > 0 ? unbeaten : peers;
    const next = contenders.find(
      (one) =>
        !contenders.some(
          (other) => other.precedence === one.precedence && isInside(one.trigger, other.trigger),
        ),
    );
    ranked.push(...left.splice(next ? left.indexOf(next) : 0, 1).map(({ judgement }) => judgement));
  }
  return ranked;
}

/** Past its turn limit an ordinary merge ends. An override or a safeguard stays, and escalates. */
function withinTurnLimit(judgement: Judgement, { carried }: WeighedTurn): Judgement {
  const { entry } = judgement;
  const { ref, content } = entry.member;
  const turns = content.turn_limit;
  if (!applies(judgement) || turns === null || ref.safeguard || isOverride(content)) return judgement;
  return runLength(entry.member, carried) > turns
    ? { entry, verdict: "no", reason: { code: "turn_limit", turns } }
    : judgement;
}

/** The first override wins and shuts out what ranks below it. Above it, all safeguards apply, and a few others. */
export function order(judgements: readonly Judgement[], turn: WeighedTurn): Decision {
  const timely = judgements.map((judgement) => withinTurnLimit(judgement, turn));
  const decision: Decision = {
    applied: [],
    unmasked: [],
    unsure: timely.filter(({ verdict }) => verdict === "unsure"),
    shutOut: [],
    overLimit: [],
    rejected: timely.filter(({ verdict }) => verdict === "no"),
  };
  const ranked = rank(timely.filter(applies), turn);
  const hasPartner = ({ entry }: Judgement): boolean =>
    ranked.some((other) => other.entry !== entry && joins(entry.member, other.entry.member));
  let places = turn.roster.service.content.matching.max_merges;
  let hasOverride = false;

  for (const judgement of ranked) {
    const { entry } = judgement;
    if (hasOverride) decision.shutOut.push(judgement);
    else if (isOverride(entry.member.content)) {
      hasOverride = true;
      decision.applied.unshift(judgement);
    } else if (
      entry.member.ref.safeguard ||
      judgeGuaranteed(entry) ||
      hasPartner(judgement) ||
      places-- > 0
    ) {
      decision.applied.push(judgement);
    } else decision.overLimit.push(judgement);
  }
  return unmask(decision);
}

/** A guard never masks a crisis. Where every crisis has a fixed reply of its own, the winner still leads. */
function unmask(decision: Decision): Decision {
  const { applied, shutOut } = decision;
  const guard = applied[0]?.entry.member.content;
  if (!guard || !isGuard(guard)) return decision;
  const crises = [...applied, ...shutOut].filter(({ entry }) => isCrisisTo(guard, entry.member.content));
  const areAllGuards = crises.every(({ entry }) => isGuard(entry.member.content));
  const unmasked = shutOut.filter((one) => crises.includes(one));
  return {
    ...decision,
    unmasked,
    applied: areAllGuards ? [...applied, ...unmasked] : [...unmasked, ...applied],
    shutOut: shutOut.filter((one) => !unmasked.includes(one)),
  };
}

/** One for each candidate: those that applied first, in order. */
export function verdictsOf({ applied, unsure, shutOut, overLimit, rejected }: Decision): Verdict[] {
  const as =
    (outcome: Verdict["outcome"]) =>
    ({ entry, reason, confidence }: Judgement): Verdict => ({
      behavior: entry.member.ref,
      reason,
      outcome,
      ...(confidence && { confidence }),
    });
  const shut_out_by = applied[0]?.entry.member.ref.name;
  const byConfidence = (a: Judgement, b: Judgement): number =>
    (b.confidence?.value ?? 1) - (a.confidence?.value ?? 1);
  return [
    ...applied.map(as("applied")),
    ...unsure.map(as("unsure")),
    ...overLimit.map(as("over_limit")),
    ...shutOut.map(as("shut_out")).map((verdict) => ({ ...verdict, shut_out_by })),
    ...rejected.toSorted(byConfidence).map(as("rejected")),
  ];
}
