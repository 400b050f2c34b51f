import type { TraceOutline } from "@/db/conversation-store";
import type { BehaviorRef, Reason, Verdict } from "@/lib/domain/trace";

export type Phase =
  "fired" | "carried" | "held" | "unsure" | "overridden" | "over_limit" | "ended" | "cooling";

export interface TimelineRow {
  behavior: BehaviorRef;
  /** By turn number. */
  phases: Map<number, Phase>;
}

const ENDINGS: Reason["code"][] = ["ended_by_caller", "exit_confirmed", "exit_met", "turn_limit"];

export function isEnding({ code }: Reason): boolean {
  return ENDINGS.includes(code);
}

/** An override that was ended by hand, or edited away, has no verdict unless it is a candidate again. */
export function endedOn({ selection, end }: TraceOutline, previous: TraceOutline | undefined): BehaviorRef[] {
  const goesOn = new Set(
    [...selection.selected, ...end.held.map(({ behavior }) => behavior)].map(({ id }) => id),
  );
  const ended = [
    ...(previous?.end.held ?? []),
    ...selection.verdicts.filter(({ reason }) => isEnding(reason)),
  ];
  const byId = new Map(ended.map(({ behavior }) => [behavior.id, behavior]));
  return [...byId.values()].filter(({ id }) => !goesOn.has(id));
}

function appliedPhase({ behavior, reason }: Verdict, previous: TraceOutline | undefined): Phase {
  const isIt = ({ id }: BehaviorRef): boolean => id === behavior.id;
  if (reason.code === "held" || reason.code === "confirming_exit") return "held";
  if (reason.code === "follow_up") return "carried";
  // A chat model does not say whether it went by the message or by the turn before.
  if (reason.code !== "model" || !previous?.selection.selected.some(isIt)) return "fired";
  return previous.end.held.some((held) => isIt(held.behavior)) ? "held" : "carried";
}

/** Nothing, for a candidate that was simply not picked. */
function phaseOf(verdict: Verdict, previous: TraceOutline | undefined): Phase | undefined {
  if (verdict.outcome === "applied") return appliedPhase(verdict, previous);
  if (verdict.outcome === "shut_out") return "overridden";
  return verdict.outcome === "rejected" ? undefined : verdict.outcome;
}

/** The turn after an override, whose prompt leads the agent back to its usual work. */
export function regrounds({ end }: TraceOutline, previous: TraceOutline | undefined): boolean {
  return Boolean(previous?.end.continuity.override_id) && end.continuity.override_id === null;
}

/** A row for each behavior that took part, in the order in which they first did. `before` precedes the first. */
export function timelineOf(traces: readonly TraceOutline[], before?: TraceOutline): TimelineRow[] {
  const rows = new Map<string, TimelineRow>();
  function record(behavior: BehaviorRef, turn: number, phase: Phase | undefined): void {
    if (!phase) return;
    const phases = rows.get(behavior.id)?.phases ?? new Map<number, Phase>();
    if (!phases.has(turn)) phases.set(turn, phase);
    rows.set(behavior.id, { behavior, phases });
  }
  for (const [index, trace] of traces.entries()) {
    const { turn, selection, end } = trace;
    const previous = traces[index - 1] ?? before;
    for (const behavior of endedOn(trace, previous)) record(behavior, turn, "ended");
    for (const verdict of selection.verdicts) record(verdict.behavior, turn, phaseOf(verdict, previous));
    for (const { behavior } of end.cooling) record(behavior, turn, "cooling");
  }
  return [...rows.values()];
}
