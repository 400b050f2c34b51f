import { isGuard, isOverride, isSafeguard } from "@/lib/domain/behavior";
import type { ApplicationStage } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";

export interface GuardRuling {
  /** The guards whose fixed replies make up the reply. */
  speaking: Chosen[];
  dropped: ApplicationStage["dropped_guards"];
  /** Crisis behaviors that a dropped guard had shut out. Their instructions return to the prompt. */
  unmasked: Chosen[];
}

function isCrisis({ content }: Chosen): boolean {
  return isSafeguard(content) && (isOverride(content) || content.tags.priority === "critical");
}

/** A guard never masks a crisis. Where every crisis has a fixed reply of its own, all of those are given. */
export function ruleOnGuards({
  applied,
  shutOut,
}: Pick<ApplicationInput, "applied" | "shutOut">): GuardRuling {
  const guards = applied.filter(({ content }) => isGuard(content));
  const crises = [...applied, ...shutOut].filter(isCrisis);
  const open = crises.find(({ content }) => !isGuard(content));
  const crisis = open ?? crises[0];
  if (!crisis || guards.length === 0) return { speaking: guards.slice(0, 1), dropped: [], unmasked: [] };

  const speaking = open ? [] : crises;
  const guardLeads = guards.some(({ content }) => isOverride(content));
  return {
    speaking,
    dropped: guards
      .filter((guard) => !speaking.includes(guard))
      .map(({ content }) => ({ guard: content.name, crisis: crisis.content.name })),
    unmasked: open && guardLeads ? shutOut.filter(isCrisis) : [],
  };
}
