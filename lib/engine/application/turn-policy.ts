import type { Behavior } from "@/lib/domain/behavior";
import type { State } from "@/lib/domain/graph";
import type { Service } from "@/lib/domain/service";
import type { TurnPolicy } from "@/lib/domain/turn-policy";
import { byRank } from "./by-rank";

const ESCALATION: Record<NonNullable<TurnPolicy["escalation"]>, string> = {
  on_request: "Offer a person when the user asks for one.",
  when_stuck: "Offer a person as soon as you are not getting anywhere.",
  offer_now: "Offer a person in this reply.",
};

/** Each value comes from the first behavior that sets it, else from the state, else from the service. */
export function resolveTurnPolicy(
  service: Service,
  state: State | undefined,
  behaviors: readonly Behavior[],
): TurnPolicy {
  const layers = [...[...behaviors].sort(byRank).map(({ action }) => action), ...(state ? [state] : [])];
  function top<Key extends keyof TurnPolicy>(key: Key): TurnPolicy[Key] {
    return (layers.find(({ turn_policy }) => turn_policy[key] !== null) ?? service).turn_policy[key];
  }
  return {
    max_reply_words: top("max_reply_words"),
    end_of_turn_wait_ms: top("end_of_turn_wait_ms"),
    escalation: top("escalation"),
  };
}

/** The wait is for the caller's voice pipeline to keep. The agent hears of it only as a pace. */
export function turnPolicyLines({ max_reply_words, end_of_turn_wait_ms, escalation }: TurnPolicy): string[] {
  return [
    max_reply_words !== null && `Keep the reply to at most ${max_reply_words} words.`,
    end_of_turn_wait_ms !== null &&
      `In speech, a pause shorter than ${end_of_turn_wait_ms} ms does not end the user's turn.`,
    escalation && ESCALATION[escalation],
  ].filter((line): line is string => Boolean(line));
}
