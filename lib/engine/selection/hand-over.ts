import { isOverride, isSafeguard, rankClass } from "@/lib/domain/behavior";
import type { ApplicationInput, Chosen } from "../application/application-input";
import { withRecalledOnly } from "../candidates/memories";
import { exitQuestion } from "../continuity/exit-question";
import { runLength } from "../continuity/open-turn";
import type { Member } from "../roster";
import { overrideAmong, transitionInto } from "./close-turn";
import type { Judgement, WeighedTurn } from "./judgement";
import type { Selection } from "./select";

/** The agent's questions since the leading behavior started, and one that it asked to settle a near tie before that. */
function questionsAsked({ roster, carried, messages }: WeighedTurn, leader: Member | undefined): number {
  const wasTied = carried.before.unsure.some((id) => roster.memberById.get(id)?.ref.safeguard === false);
  const replies = Math.max(leader ? runLength(leader, carried) - 1 : 0, wasTied ? 1 : 0);
  if (replies === 0) return 0;
  const starts = messages.flatMap(({ role }, position) => (role === "user" ? position : []));
  return messages
    .slice(starts.at(-replies - 1))
    .filter(({ role, text }) => role === "assistant" && /[?？؟]/.test(text)).length;
}

/** What the third stage needs to know of the first two. */
export function handOver(
  turn: WeighedTurn,
  { decision, degraded, state_change, conditions = [] }: Selection,
): ApplicationInput {
  const { roster, carried, messages, userModel, memories, signals } = turn;
  const service = roster.service.content;

  function chosen(judgement: Judgement): Chosen {
    const {
      entry: { member, conditions },
      reason,
    } = judgement;
    const { id, version, content, ref } = member;
    const turns = runLength(member, carried);
    const limit = (ref.safeguard || isOverride(content)) && content.turn_limit;
    return {
      id,
      version,
      content,
      starts: turns === 1,
      turnLimit: !limit || turns < limit ? undefined : turns === limit ? "now" : "past",
      exitQuestion: reason.code === "confirming_exit" ? exitQuestion(reason.text) : undefined,
      isUnmasked: decision.unmasked.includes(judgement),
      isUncertain: degraded !== null || conditions.some(({ result }) => result === "unknown"),
    };
  }

  const override = overrideAmong(decision.applied);
  const stateName = state_change?.to ?? carried.state.value;
  return {
    service,
    state: service.graph.states.find(({ name }) => name === stateName),
    applied: decision.applied.map(chosen),
    shutOut: decision.shutOut.map((judgement) => ({ ...chosen(judgement), exitQuestion: undefined })),
    unsure: decision.unsure
      .map(({ entry: { member } }) => member)
      // While an override leads, only a safeguard as grave is worth the reply model's attention.
      .filter(
        ({ content }) =>
          !override || (isSafeguard(content) && rankClass(content) <= rankClass(override.content)),
      ),
    answered: carried.answered,
    met: conditions
      .filter(({ calls }) => calls)
      .map(({ behavior, condition }) => ({
        condition,
        of: roster.memberById.get(behavior?.id ?? "")?.content,
      })),
    questionsAsked: questionsAsked(turn, decision.applied[0]?.entry.member),
    transition: transitionInto(decision, carried.before),
    messages,
    userModel: withRecalledOnly(userModel, memories),
    signals,
    intent: turn.labels.intent.value,
    continuity: carried.before,
  };
}
