import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { scoreTurn } from "../candidates/score-turn";
import { NEW_CONVERSATION, openTurn } from "../continuity/open-turn";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import { type UserTurn, userTurns } from "../run-conversation";
import { decideTurn, type Measures } from "../run-turn";
import { closeTurn } from "../selection/close-turn";
import { type Confidences, weighTurn } from "../selection/confidence";
import type { WeighedTurn } from "../selection/judgement";

export interface MeasuredTurn extends UserTurn, Pick<WeighedTurn, "scores" | "hits" | "confidences"> {
  /** Under the local selector, winner first. */
  applied: Member[];
}

const scoredOn = perObject((_messages: object, ...given: Parameters<typeof scoreTurn>) =>
  scoreTurn(...given),
);
const weighedOn = perObject(() => new Map<string, Confidences>());

/** A turn is scored once. It is weighed once for each history that a behavior's conditions could tell apart. */
const REMEMBERED: Measures = {
  async scoreTurn(roster, carried, context, similarity) {
    return { ...(await scoredOn(context.messages, roster, carried, context, similarity)), roster, carried };
  },
  weighTurn(turn, similarity) {
    const history = turn.carried.applied.filter((id) => turn.roster.followed.has(id)).sort();
    return cachedOnceDone(weighedOn(turn.messages), history.join(), () => weighTurn(turn, similarity));
  },
};

/** Decides measured turns again, under a roster that differs from theirs only in thresholds and the service. */
export async function replay(
  roster: Roster,
  turns: Iterable<UserTurn> | AsyncIterable<UserTurn>,
  similarity: Similarity,
  onTurn?: (done: number) => void,
): Promise<MeasuredTurn[]> {
  const played: MeasuredTurn[] = [];
  let continuity = NEW_CONVERSATION;
  for await (const given of turns) {
    const carried = openTurn(roster, given.isFirst ? NEW_CONVERSATION : continuity, {});
    const context = { messages: given.messages, userModel: given.conversation.user_model ?? {}, signals: {} };
    const [turn, { decision }] = await decideTurn(roster, carried, context, {
      similarity,
      measures: REMEMBERED,
    });
    continuity = closeTurn(turn, decision).continuity;
    const { scores, hits, confidences } = turn;
    const applied = decision.applied.map(({ entry }) => entry.member);
    played.push({ ...given, scores, hits, confidences, applied });
    onTurn?.(played.length);
  }
  return played;
}

export function measureTurns(
  roster: Roster,
  conversations: readonly LabelledConversation[],
  similarity: Similarity,
  onProgress?: (done: number, total: number) => void,
): Promise<MeasuredTurn[]> {
  const total = conversations.flatMap(({ turns }) => turns.filter(({ role }) => role === "user")).length;
  const turns = userTurns(roster, conversations, similarity);
  return replay(roster, turns, similarity, (done) => onProgress?.(done, total));
}
