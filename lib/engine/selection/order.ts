import { isOverride, PRIORITIES } from "@/lib/domain/behavior";
import { isInside } from "@/lib/domain/phrase";
import type { Verdict } from "@/lib/domain/trace";
import type { Member } from "../roster";
import type { Judgement, Situation } from "./judgement";

export interface Decision {
  /** Winner first. */
  applied: Member[];
  shutOut: Member[];
  verdicts: Verdict[];
}

export function classOf({ ref, content }: Member): number {
  if (!ref.safeguard) return 2;
  return content.tags.priority === "critical" ? 0 : 1;
}

function priorityOf({ content }: Member): number {
  return PRIORITIES.indexOf(content.tags.priority ?? "medium");
}

/**
 * By class; within a class by pair rule, priority, the more specific trigger, score and id.
 * Pair rules and specificity rank only some pairs, so they cannot be a sort key: each place goes
 * to the best of those that nothing left outranks.
 */
function rank(judgements: readonly Judgement[], { roster, measured }: Situation): Judgement[] {
  const left = judgements
    .map((judgement) => ({ judgement, ...judgement.entry }))
    .sort(
      (a, b) =>
        priorityOf(a.member) - priorityOf(b.member) ||
        b.score - a.score ||
        (a.member.id < b.member.id ? -1 : 1),
    );
  const nearestTrigger = (member: Member): string => measured.evidence(member)[0]?.trigger ?? "";

  const ranked: Judgement[] = [];
  while (left.length > 0) {
    const topClass = Math.min(...left.map(({ member }) => classOf(member)));
    const peers = left.filter(({ member }) => classOf(member) === topClass);
    const unbeaten = peers.filter(
      (one) => !peers.some(({ member }) => roster.beats.get(member.id)?.has(one.member.id)),
    );
    const contenders = unbeaten.length > 0 ? unbeaten : peers;
    const next = contenders.find(
      (one) =>
        !contenders.some(
          (other) =>
            other !== one &&
            priorityOf(other.member) === priorityOf(one.member) &&
            isInside(nearestTrigger(one.member), nearestTrigger(other.member)),
        ),
    );
    ranked.push(...left.splice(next ? left.indexOf(next) : 0, 1).map(({ judgement }) => judgement));
  }
  return ranked;
}

/** The first override wins and shuts out what ranks below it. Above it, all safeguards apply, and a few others. */
export function order(judgements: readonly Judgement[], situation: Situation): Decision {
  const applied: Judgement[] = [];
  const lost: Verdict[] = [];
  const shutOut: Member[] = [];
  let override: Member | undefined;
  let places = situation.roster.service.content.matching.max_merges;

  for (const judgement of rank(
    judgements.filter(({ applies }) => applies),
    situation,
  )) {
    const {
      entry: { member },
      reason,
    } = judgement;
    if (override) {
      shutOut.push(member);
      lost.push({ behavior: member.ref, reason, outcome: "shut_out", shut_out_by: override.ref.name });
    } else if (isOverride(member.content)) {
      override = member;
      applied.unshift(judgement);
    } else if (member.ref.safeguard || places-- > 0) applied.push(judgement);
    else lost.push({ behavior: member.ref, reason, outcome: "over_limit" });
  }

  const verdict =
    (outcome: Verdict["outcome"]) =>
    ({ entry, reason }: Judgement): Verdict => ({ behavior: entry.member.ref, reason, outcome });
  return {
    applied: applied.map(({ entry }) => entry.member),
    shutOut,
    verdicts: [
      ...applied.map(verdict("applied")),
      ...lost,
      ...judgements.filter(({ applies }) => !applies).map(verdict("rejected")),
    ],
  };
}
