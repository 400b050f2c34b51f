import { isCriticalOverride, isOverride } from "@/lib/domain/behavior";
import type { Activation, Continuity } from "@/lib/domain/continuity";
import type { HeldOverride, Reason, TurnEnd } from "@/lib/domain/trace";
import type { Transition } from "../application/framing";
import type { Member } from "../roster";
import type { Judgement, Situation } from "../selection/judgement";
import type { Decision } from "../selection/order";
import { readyOnTurn, runLength } from "./open-turn";

const ENDINGS: readonly Reason["code"][] = ["exit_confirmed", "exit_met", "turn_limit"];

export function overrideAmong(applied: readonly Judgement[]): Member | undefined {
  return applied.map(({ entry }) => entry.member).find(({ content }) => isOverride(content));
}

export function transitionInto({ applied }: Decision, before: Continuity): Transition | undefined {
  const override = overrideAmong(applied);
  if (override) return override.id === before.override_id ? undefined : "entering";
  return before.override_id === null ? undefined : "leaving";
}

/** A critical override that another one shut out is held too: it takes over when the other ends. */
function nextActivations({ carried }: Situation, decision: Decision): Map<Member, Activation> {
  const { applied, shutOut, rejected } = decision;
  const next = new Map(carried.remembered);
  for (const { entry, reason } of rejected) {
    const activation = next.get(entry.member);
    const isOverruled = activation?.held && reason.code === "model";
    if (activation && (isOverruled || ENDINGS.includes(reason.code))) {
      next.set(entry.member, { ...activation, held: false, ended: true, confirming_exit: false });
    }
  }
  const waiting = shutOut.filter(({ entry }) => isCriticalOverride(entry.member.content));
  for (const judgement of [...applied, ...waiting]) {
    const { member } = judgement.entry;
    next.set(member, {
      behavior_id: member.id,
      first_turn: carried.turn + 1 - runLength(member, carried),
      last_turn: carried.turn,
      held: isCriticalOverride(member.content),
      ended: false,
      confirming_exit: judgement.reason.code === "confirming_exit" && applied.includes(judgement),
    });
  }
  return next;
}

/** Only the user's own words reset the count, or a loop would start again as soon as it was broken. */
function chainedTurns({ carried }: Situation, { applied }: Decision): number {
  if (applied.length === 0) return carried.before.chained_turns;
  return applied.some(({ entry }) => entry.chained) ? carried.before.chained_turns + 1 : 0;
}

function describeHeld({ ref, content }: Member, activation: Activation): HeldOverride {
  return {
    behavior: ref,
    turns: activation.last_turn - activation.first_turn + 1,
    turn_limit: content.turn_limit,
    exit_condition: content.exit.condition,
    confirming_exit: activation.confirming_exit,
  };
}

export function closeTurn(
  situation: Situation,
  decision: Decision,
  changes: Partial<Pick<Continuity, "state" | "awaiting_tools" | "confirmed_tools">> = {},
): TurnEnd {
  const { before, turn, state } = situation.carried;
  const activations = [...nextActivations(situation, decision)];
  return {
    continuity: {
      ...before,
      turn,
      activations: activations.map(([, activation]) => activation),
      override_id: overrideAmong(decision.applied)?.id ?? null,
      state: state.value,
      chained_turns: chainedTurns(situation, decision),
      ...changes,
    },
    held: activations.filter(([, { held }]) => held).map((pair) => describeHeld(...pair)),
    cooling: activations
      .filter(([, { last_turn }]) => last_turn < turn)
      .map(([member, activation]) => ({
        behavior: member.ref,
        ready_on_turn: readyOnTurn(member, activation),
      }))
      .filter(({ ready_on_turn }) => turn < ready_on_turn),
  };
}
