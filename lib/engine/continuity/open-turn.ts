import { canHappenOnce, isCriticalOverride } from "@/lib/domain/behavior";
import { type Activation, type Continuity, continuitySchema } from "@/lib/domain/continuity";
import type { Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import type { Reading } from "@/lib/domain/trace";
import type { Member, Roster } from "../roster";

export const NEW_CONVERSATION: Continuity = continuitySchema.parse({});

/** What the last turns leave to this one. */
export interface Carried {
  before: Continuity;
  turn: number;
  state: Reading;
  /** The latest activation of each behavior, for as long as it is carried, cooling or complete. */
  remembered: ReadonlyMap<Member, Activation>;
  /** Those of them that are still candidates without a new match. */
  activations: ReadonlyMap<Member, Activation>;
  /** Those that applied on the turn before and were not ended, whether or not they can apply again. */
  answered: readonly Member[];
  /** Ids of those that have applied. A conversation that began before any condition asked has only its recent ones. */
  applied: readonly string[];
  /** Ids of the overrides that the caller has just ended. */
  ended: ReadonlySet<string>;
  /** Safeguards that an earlier message raised and whose verdict is lost, by id, each with that message. */
  recalled?: ReadonlyMap<string, string>;
}

/** The first turn on which a behavior that has ended can start afresh. */
export function readyOnTurn({ ref, content }: Member, { last_turn }: Activation): number {
  return last_turn + 1 + (ref.safeguard ? 0 : content.cooldown_turns);
}

export function happensOnce({ content }: Member): boolean {
  return content.once_per_conversation && canHappenOnce(content);
}

/** A service with no states leaves the graph to the caller, whose word is then taken as it is. */
function readState({ service }: Roster, given: string | undefined, carried: string | null): Reading {
  const names = service.content.graph.states.map(({ name }) => name);
  const exists = (name: string): boolean => names.length === 0 || names.includes(name);
  if (given !== undefined) {
    if (exists(given)) return { source: "caller", value: given };
    const message = `"${given}" is not a state of ${service.content.name}. It has: ${names.join(", ")}.`;
    throw new StudioError("invalid", message);
  }
  if (carried !== null && exists(carried)) return { source: "carried", value: carried };
  return names[0] ? { source: "first_state", value: names[0] } : { source: "unknown", value: null };
}

export function openTurn(roster: Roster, before: Continuity, signals: Signals): Carried {
  const turn = before.turn + 1;
  const ended = new Set(signals.end_overrides);
  const remembered = new Map<Member, Activation>();
  const activations = new Map<Member, Activation>();
  const answered: Member[] = [];
  for (const stored of before.activations) {
    const member = roster.memberById.get(stored.behavior_id);
    if (!member) continue;
    const hasEnded = stored.ended || ended.has(member.id) || ended.has(stored.ends_with ?? "");
    if (!hasEnded && stored.last_turn === turn - 1) answered.push(member);
    const isOver = hasEnded || happensOnce(member);
    // A behavior that was edited since may no longer be a critical override.
    const held = stored.held && !isOver && isCriticalOverride(member.content);
    const activation = { ...stored, held, ended: isOver };
    const isRecent = turn - stored.last_turn <= roster.service.content.matching.carry_turns;
    if (held || (isRecent && !isOver)) activations.set(member, activation);
    if (activations.has(member) || happensOnce(member) || turn < readyOnTurn(member, activation)) {
      remembered.set(member, activation);
    }
  }
  const state = readState(roster, signals.state, before.state);
  const applied = before.applied ?? before.activations.map(({ behavior_id }) => behavior_id);
  return { before, turn, state, remembered, activations, answered, applied, ended };
}

/** How many turns in a row a behavior will have applied if it applies on this one. */
export function runLength(member: Member, { turn, remembered }: Carried): number {
  const activation = remembered.get(member);
  const goesOn = activation && !activation.ended && (activation.held || activation.last_turn === turn - 1);
  return goesOn ? turn - activation.first_turn + 1 : 1;
}
