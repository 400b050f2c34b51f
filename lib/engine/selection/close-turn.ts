import { isCriticalOverride, isOverride } from "@/lib/domain/behavior";
import type { Activation, Continuity } from "@/lib/domain/continuity";
import type { HeldOverride, Reason, TurnEnd } from "@/lib/domain/trace";
import type { Transition } from "../application/framing";
import { newFacts } from "../candidates/memories";
import { readyOnTurn, runLength } from "../continuity/open-turn";
import type { Member } from "../roster";
import type { Judgement, WeighedTurn } from "./judgement";
import type { Decision } from "./order";

const ENDINGS: readonly Reason["code"][] = ["exit_confirmed", "exit_met", "turn_limit"];

export function overrideAmong(applied: readonly Judgement[]): Member | undefined {
  return applied.map(({ entry }) => entry.member).find(({ content }) => isOverride(content));
}

export function transitionInto({ applied }: Decision, before: Continuity): Transition | undefined {
  const override = overrideAmong(applied);
  if (override) return override.id === before.override_id ? undefined : "entering";
  return before.override_id === null ? undefined : "leaving";
}

/** An override that was shut out on the leader's own evidence ends with it, unless this message speaks for it. */
export function endingTogether(judgements: readonly Judgement[]): Judgement[] {
  return judgements.map((judgement) => {
    const { entry, reason } = judgement;
    const leader = judgements.find((other) => other.entry.member.id === entry.activation?.ends_with);
    const hasEnded = leader?.verdict === "no" && ENDINGS.includes(leader.reason.code);
    const isOnlyHeld = reason.code === "held" || reason.code === "confirming_exit";
    return hasEnded && isOnlyHeld ? { entry, verdict: "no", reason: leader.reason } : judgement;
  });
}

/** A keyword, a chat model's word, or a piece on which it is more confident than the override that leads. */
function hasOwnEvidence({ entry, reason }: Judgement, leader: Member, { confidences }: WeighedTurn): boolean {
  if (reason.code === "hit" || reason.code === "model" || reason.code === "confirmed") return true;
  return (confidences.get(entry.member) ?? []).some(({ row, value, hedge }) => {
    const leaders = confidences.get(leader)?.find((one) => one.row === row)?.value ?? 0;
    return !hedge && row.input === "user" && value >= entry.threshold && value > leaders;
  });
}

/** A critical override that another one outranked is held too: it takes over when the other ends. */
function nextActivations(weighed: WeighedTurn, decision: Decision): Map<Member, Activation> {
  const { carried } = weighed;
  const { applied, unmasked, shutOut, rejected } = decision;
  const next = new Map(carried.remembered);
  for (const { entry, reason } of rejected) {
    const activation = next.get(entry.member);
    const isOverruled = activation?.held && reason.code === "model";
    if (activation && (isOverruled || ENDINGS.includes(reason.code))) {
      next.set(entry.member, { ...activation, held: false, ended: true, confirming_exit: false });
    }
  }
  const override = overrideAmong(applied);
  const waiting = [...unmasked, ...shutOut].filter(
    ({ entry: { member } }) => member !== override && isCriticalOverride(member.content),
  );
  for (const judgement of [...applied, ...waiting]) {
    const { member, activation } = judgement.entry;
    const leader = waiting.includes(judgement) ? override : undefined;
    const isIndependent = activation?.held && activation.ends_with === undefined;
    const follows = leader && !isIndependent && !hasOwnEvidence(judgement, leader, weighed);
    next.set(member, {
      behavior_id: member.id,
      first_turn: carried.turn + 1 - runLength(member, carried),
      last_turn: carried.turn,
      held: isCriticalOverride(member.content),
      ended: false,
      confirming_exit: judgement.reason.code === "confirming_exit" && applied.includes(judgement),
      ...(follows && { ends_with: leader.id }),
    });
  }
  return next;
}

/** Only the user's own words reset the count, or a loop would start again as soon as it was broken. */
function chainedTurns({ carried }: WeighedTurn, { applied }: Decision): number {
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

/** Only those that a condition asks about, since the continuity has to fit in a header. */
function appliedSoFar({ roster, carried }: WeighedTurn, { applied }: Decision): Pick<Continuity, "applied"> {
  if (roster.followed.size === 0) return {};
  const ids = new Set([...carried.applied, ...applied.map(({ entry }) => entry.member.id)]);
  return { applied: [...ids].filter((id) => roster.followed.has(id)) };
}

export function closeTurn(
  weighed: WeighedTurn,
  decision: Decision,
  changes: Partial<Pick<Continuity, "state" | "awaiting_tools" | "confirmed_tools" | "escalated">> = {},
): TurnEnd {
  const { before, turn, state } = weighed.carried;
  const activations = [...nextActivations(weighed, decision)];
  const remember = newFacts(
    weighed.userModel,
    decision.applied.flatMap(({ entry }) => entry.member.content.action.remember ?? []),
  );
  return {
    continuity: {
      ...before,
      turn,
      activations: activations.map(([, activation]) => activation),
      override_id: overrideAmong(decision.applied)?.id ?? null,
      unsure: decision.unsure
        .filter(({ reason }) => reason.code !== "hedged" || reason.kind !== "denial")
        .map(({ entry }) => entry.member.id),
      state: state.value,
      chained_turns: chainedTurns(weighed, decision),
      ...appliedSoFar(weighed, decision),
      ...changes,
    },
    ...(remember.length > 0 && { remember }),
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
