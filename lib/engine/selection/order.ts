import { isGuard, isOverride, PRIORITIES, rankClass } from "@/lib/domain/behavior";
import { isInside } from "@/lib/domain/phrase";
import type { Verdict } from "@/lib/domain/trace";
import { runLength } from "../continuity/open-turn";
import type { Member } from "../roster";
import { judgeGuaranteed } from "./judge-hits";
import type { Judgement, Situation } from "./judgement";

export interface Decision {
  /** Winner first. */
  applied: Judgement[];
  shutOut: Judgement[];
  overLimit: Judgement[];
  rejected: Judgement[];
}

/** By priority, and at the same priority a guard before guidance. */
function precedenceOf({ content }: Member): number {
  return 2 * PRIORITIES.indexOf(content.tags.priority ?? "medium") + (isGuard(content) ? 0 : 1);
}

/** A keyword is an exact match, so it counts as a full score. */
function strengthOf({ entry, reason }: Judgement): number {
  const { hits } = entry;
  const score = reason.code === "over_threshold" ? reason.score : entry.score;
  return Math.max(score, ...hits.map((hit) => (hit.kind === "keyword" ? 1 : hit.score)));
}

/**
 * By class; within a class by pair rule, precedence, the more specific trigger, score and id.
 * Pair rules and specificity rank only some pairs, so they cannot be a sort key: each place goes
 * to the best of those that nothing left outranks.
 */
function rank(judgements: readonly Judgement[], { roster, measured }: Situation): Judgement[] {
  const left = judgements
    .map((judgement) => {
      const { member, hits } = judgement.entry;
      const keyword = hits.find((hit) => hit.kind === "keyword")?.words[0];
      const trigger = keyword ?? measured.evidence(member)[0]?.trigger ?? "";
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
function withinTurnLimit(judgement: Judgement, { carried }: Situation): Judgement {
  const { entry, applies } = judgement;
  const { ref, content } = entry.member;
  const turns = content.turn_limit;
  if (!applies || turns === null || ref.safeguard || isOverride(content)) return judgement;
  return runLength(entry.member, carried) > turns
    ? { entry, applies: false, reason: { code: "turn_limit", turns } }
    : judgement;
}

/** The first override wins and shuts out what ranks below it. Above it, all safeguards apply, and a few others. */
export function order(judgements: readonly Judgement[], situation: Situation): Decision {
  const timely = judgements.map((judgement) => withinTurnLimit(judgement, situation));
  const rejected = timely.filter(({ applies }) => !applies);
  const decision: Decision = { applied: [], shutOut: [], overLimit: [], rejected };
  let places = situation.roster.service.content.matching.max_merges;
  let hasOverride = false;

  for (const judgement of rank(
    timely.filter(({ applies }) => applies),
    situation,
  )) {
    const { entry } = judgement;
    if (hasOverride) decision.shutOut.push(judgement);
    else if (isOverride(entry.member.content)) {
      hasOverride = true;
      decision.applied.unshift(judgement);
    } else if (entry.member.ref.safeguard || judgeGuaranteed(entry) || places-- > 0) {
      decision.applied.push(judgement);
    } else decision.overLimit.push(judgement);
  }
  return decision;
}

/** One for each candidate: those that applied first, in order. */
export function verdictsOf({ applied, shutOut, overLimit, rejected }: Decision): Verdict[] {
  const as =
    (outcome: Verdict["outcome"]) =>
    ({ entry, reason }: Judgement): Verdict => ({ behavior: entry.member.ref, reason, outcome });
  const shut_out_by = applied[0]?.entry.member.ref.name;
  return [
    ...applied.map(as("applied")),
    ...overLimit.map(as("over_limit")),
    ...shutOut.map(as("shut_out")).map((verdict) => ({ ...verdict, shut_out_by })),
    ...rejected.map(as("rejected")),
  ];
}
