import { isOverride } from "@/lib/domain/behavior";
import type { ApplicationInput, Chosen } from "../application/application-input";
import { withRecalledOnly } from "../candidates/memories";
import { transitionInto } from "../continuity/close-turn";
import { runLength } from "../continuity/open-turn";
import type { Judgement, Situation } from "./judgement";
import type { Selection } from "./select";

/** What the third stage needs to know of the first two. */
export function handOver(
  situation: Situation,
  { decision, degraded, state_change }: Selection,
): ApplicationInput {
  const { roster, carried, messages, userModel, memories, signals } = situation;
  const service = roster.service.content;

  function chosen({ entry: { member, conditions }, reason }: Judgement): Chosen {
    const { id, version, content, ref } = member;
    const turns = runLength(member, carried);
    const limit = (ref.safeguard || isOverride(content)) && content.turn_limit;
    return {
      id,
      version,
      content,
      starts: turns === 1,
      turnLimit: !limit || turns < limit ? undefined : turns === limit ? "now" : "past",
      confirmsExit: reason.code === "confirming_exit",
      doubtful: degraded !== null || conditions.some(({ result }) => result === "unknown"),
    };
  }

  const stateName = state_change?.to ?? carried.state.value;
  return {
    service,
    state: service.graph.states.find(({ name }) => name === stateName),
    applied: decision.applied.map(chosen),
    shutOut: decision.shutOut.map((judgement) => ({ ...chosen(judgement), confirmsExit: false })),
    transition: transitionInto(decision, carried.before),
    messages,
    userModel: withRecalledOnly(userModel, memories),
    signals,
    intent: situation.labels.intent.value,
    continuity: carried.before,
  };
}
