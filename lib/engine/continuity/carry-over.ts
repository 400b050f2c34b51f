import { isCriticalOverride, isOverride } from "@/lib/domain/behavior";
import type { Activation, Continuity } from "@/lib/domain/continuity";
import type { TurnEnd } from "@/lib/domain/trace";
import type { Transition } from "../application/framing";
import type { Member, Roster } from "../roster";

export const NEW_CONVERSATION: Continuity = { turn: 0, activations: [], override_id: null };

/** What the last turns leave to this one. */
export interface Carried {
  turn: number;
  activations: Activation[];
  /** Ids of the overrides that the caller has just ended. */
  ended: ReadonlySet<string>;
}

export function openTurn(
  roster: Roster,
  continuity: Continuity,
  endOverrides: readonly string[] = [],
): Carried {
  const turn = continuity.turn + 1;
  const ended = new Set(endOverrides);
  const { carry_turns } = roster.service.content.matching;
  const activations = continuity.activations
    .map((activation) => {
      // A behavior that was edited since may no longer be a critical override.
      const behavior = roster.memberById.get(activation.behavior_id)?.content;
      return {
        ...activation,
        held: activation.held && behavior !== undefined && isCriticalOverride(behavior),
      };
    })
    .filter(({ behavior_id }) => roster.memberById.has(behavior_id) && !ended.has(behavior_id))
    .filter(({ held, last_turn }) => held || turn - last_turn <= carry_turns);
  return { turn, activations, ended };
}

export function transitionInto(applied: readonly Member[], before: Continuity): Transition | undefined {
  const override = applied.find(({ content }) => isOverride(content));
  if (override) return override.id === before.override_id ? undefined : "entering";
  return before.override_id === null ? undefined : "leaving";
}

/** A critical override that another one shut out is held too: it takes over when the other ends. */
export function closeTurn(
  roster: Roster,
  { turn, activations }: Carried,
  { applied, shutOut }: { applied: readonly Member[]; shutOut: readonly Member[] },
): TurnEnd {
  const next = new Map(activations.map((activation) => [activation.behavior_id, activation]));
  for (const { id, content } of [
    ...applied,
    ...shutOut.filter(({ content }) => isCriticalOverride(content)),
  ]) {
    const earlier = next.get(id);
    const first_turn = earlier?.last_turn === turn - 1 ? earlier.first_turn : turn;
    next.set(id, { behavior_id: id, first_turn, last_turn: turn, held: isCriticalOverride(content) });
  }
  const override = applied.find(({ content }) => isOverride(content));
  return {
    continuity: { turn, activations: [...next.values()], override_id: override?.id ?? null },
    held: [...next.values()].flatMap(({ behavior_id, held, first_turn }) => {
      const member = roster.memberById.get(behavior_id);
      return held && member ? [{ behavior: member.ref, turns: turn - first_turn + 1 }] : [];
    }),
  };
}
