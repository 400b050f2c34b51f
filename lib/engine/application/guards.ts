import { isCrisisTo, isGuard, rankClass } from "@/lib/domain/behavior";
import type { ApplicationStage } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { byRank } from "./by-rank";

type Sides = Pick<ApplicationInput, "applied" | "shutOut">;

/** In `applied` and `shutOut`, a critical guard that does not speak has its reply as required wording. */
export interface GuardRuling extends Sides {
  /** The guards whose fixed replies make up the reply. */
  speaking: Chosen[];
  dropped: ApplicationStage["dropped_guards"];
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
  const plain: GuardRuling = { applied, shutOut, speaking: [], dropped: [] };
  const [guard] = guards;
  if (!guard) return { ...plain, shutOut: shutOut.map(keepCriticalReply) };

  const crises = applied.filter(({ content }) => isCrisisTo(guard.content, content));
  const open = crises.find(({ content }) => !isGuard(content));
  const crisis = open ?? crises[0];
  if (!crisis) return { ...plain, speaking: [guard] };

  const speaking = open ? [] : crises;
  const dropped = guards
    .filter((one) => !speaking.includes(one))
    .map(({ content }) => ({ guard: content.name, crisis: crisis.content.name }));
  if (!open) return { ...plain, speaking, dropped };

  return {
    applied: applied.map(keepCriticalReply),
    shutOut: shutOut.map(keepCriticalReply),
    speaking,
    dropped,
  };
}
