import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { formPool } from "../candidates/form-pool";
import { type Observation, observe } from "../candidates/observe";
import { closeTurn } from "../continuity/close-turn";
import { NEW_CONVERSATION, openTurn } from "../continuity/open-turn";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import { type UserTurn, userTurns } from "../run-conversation";
import { selectLocally } from "../selection/local-selector";
import { order } from "../selection/order";

export type MeasuredTurn = Omit<UserTurn, "messages"> & Observation;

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
    const context = { messages: turn.messages, userModel: turn.conversation.user_model ?? {}, signals: {} };
    const before = turn.messages.filter(({ role }) => role === "user").length - 1;
    const carried = openTurn(roster, { ...NEW_CONVERSATION, turn: before }, {});
    turns.push({ ...turn, ...(await observe({ roster, carried }, context, similarity)) });
    onProgress?.(turns.length, total);
  }
  return turns;
}

/** What `runTurn` applies on each turn under the local selector, winner first. */
export function replay(roster: Roster, turns: readonly MeasuredTurn[]): Member[][] {
  let continuity = NEW_CONVERSATION;
  return turns.map((turn) => {
    const carried = openTurn(roster, turn.isFirst ? NEW_CONVERSATION : continuity, turn.signals);
    const scene = { ...turn, roster, carried };
    const situation = { ...scene, pool: formPool(scene) };
    const decision = order(selectLocally(situation), situation);
    continuity = closeTurn(situation, decision).continuity;
    return decision.applied.map(({ entry }) => entry.member);
  });
}
