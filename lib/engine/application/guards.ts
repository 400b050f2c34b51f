import { isGuard, isOverride, isSafeguard, rankClass } from "@/lib/domain/behavior";
import type { ApplicationStage } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { byRank } from "./by-rank";

type Sides = Pick<ApplicationInput, "applied" | "shutOut">;

/** `applied` and `shutOut` are as they stand after the ruling. */
export interface GuardRuling extends Sides {
  /** The guards whose fixed replies make up the reply. */
  speaking: Chosen[];
  dropped: ApplicationStage["dropped_guards"];
  /** Crisis behaviors that a dropped guard had shut out. They apply after all. */
  unmasked: Chosen[];
}

function isCrisis({ content }: Chosen, guard: Chosen): boolean {
  if (content.tags.category === "safety" && !isSafeguard(guard.content)) return true;
  return isSafeguard(content) && (isOverride(content) || content.tags.priority === "critical");
}

/** Where a model writes in a critical safeguard's place, the fixed reply still reaches the user. */
function keepCriticalReply(behavior: Chosen): Chosen {
  const { content } = behavior;
  if (!isGuard(content) || rankClass(content) > 0) return behavior;
  const required_wording = [content.action.fixed_reply, ...content.action.required_wording];
  const action = { ...content.action, fixed_reply: "", required_wording };
  return { ...behavior, content: { ...content, action } };
}

/** A guard never masks a crisis. Where every crisis has a fixed reply of its own, all of those are given. */
export function ruleOnGuards({ applied, shutOut }: Sides): GuardRuling {
  const guards = applied
    .filter(({ content }) => isGuard(content))
    .sort((a, b) => byRank(a.content, b.content));
  const plain: GuardRuling = { applied, shutOut, speaking: [], dropped: [], unmasked: [] };
  const [guard] = guards;
  if (!guard) return { ...plain, shutOut: shutOut.map(keepCriticalReply) };

  const crises = [...applied, ...shutOut].filter((behavior) => isCrisis(behavior, guard));
  const open = crises.find(({ content }) => !isGuard(content));
  const crisis = open ?? crises[0];
  if (!crisis) return { ...plain, speaking: [guard] };

  const speaking = open ? [] : crises;
  const dropped = guards
    .filter((one) => !speaking.includes(one))
    .map(({ content }) => ({ guard: content.name, crisis: crisis.content.name }));
  if (!open) return { ...plain, speaking, dropped };

  const masked = guards.some(({ content }) => isOverride(content))
    ? shutOut.filter((behavior) => crises.includes(behavior))
    : [];
  const unmasked = masked.map(keepCriticalReply);
  return {
    applied: [...unmasked, ...applied.map(keepCriticalReply)],
    shutOut: shutOut.filter((behavior) => !masked.includes(behavior)).map(keepCriticalReply),
    speaking,
    dropped,
    unmasked,
  };
}
