import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { formPool } from "../candidates/form-pool";
import { gatherInputs } from "../candidates/inputs";
import { type Measurements, measure } from "../candidates/measure";
import { closeTurn, NEW_CONVERSATION, openTurn } from "../continuity/carry-over";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import { type UserTurn, userTurns } from "../run-conversation";
import { selectLocally } from "../selection/local-selector";
import { order } from "../selection/order";

export interface MeasuredTurn extends UserTurn {
  measured: Measurements;
}

/** Scores do not depend on thresholds, so cases are measured once and then replayed under many. */
export async function measureTurns(
  roster: Roster,
  conversations: readonly LabelledConversation[],
  similarity: Similarity,
  onProgress?: (done: number, total: number) => void,
): Promise<MeasuredTurn[]> {
  const total = conversations.flatMap(({ turns }) => turns.filter(({ role }) => role === "user")).length;
  const turns: MeasuredTurn[] = [];
  for await (const turn of userTurns(conversations, similarity)) {
    turns.push({ ...turn, measured: await measure(roster, gatherInputs(turn.messages), similarity) });
    onProgress?.(turns.length, total);
  }
  return turns;
}

/** What `runTurn` applies on each turn under the local selector, winner first. */
export function replay(roster: Roster, turns: readonly MeasuredTurn[]): Member[][] {
  let continuity = NEW_CONVERSATION;
  return turns.map(({ measured, messages, conversation, isFirst }) => {
    const carried = openTurn(roster, isFirst ? NEW_CONVERSATION : continuity);
    const pool = formPool(roster, measured, carried.activations);
    const situation = { roster, measured, pool, carried, messages, userModel: conversation.user_model ?? {} };
    const decision = order(selectLocally(situation), situation);
    continuity = closeTurn(roster, carried, decision).continuity;
    return decision.applied;
  });
}
