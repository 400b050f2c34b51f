import { counted } from "@/lib/domain/display";
import type { HeldOverride, SelectionStage } from "@/lib/domain/trace";

export function describeHeldCount({ turns, turn_limit }: HeldOverride): string {
  const held = `Held for ${counted(turns, "turn")}`;
  if (turn_limit === null) return `${held}, with no turn limit.`;
  return turns < turn_limit
    ? `${held}. At ${turn_limit} it escalates and stays.`
    : `${held}. It has reached its limit of ${turn_limit}, so it escalates and stays.`;
}

export function describeHeldExit({ exit_condition, confirming_exit }: HeldOverride): string {
  if (confirming_exit) return "The agent is asking whether it can end. A plain yes ends it.";
  return exit_condition
    ? `Ends when: ${exit_condition}`
    : "It has no exit condition, so it has to be ended by hand.";
}

export function describeStateChange({
  from,
  to,
  reason,
}: NonNullable<SelectionStage["state_change"]>): string {
  return `The conversation moved from ${from} to ${to}.${reason && ` The model said: “${reason}”`}`;
}
