import { counted } from "@/lib/domain/display";
import type { Hedge, Objection, Verdict } from "@/lib/domain/trace";
import { describeHit, INPUT_NAMES } from "./candidates";
import { against, apart } from "./numbers";

function describeHedge({ kind, cue }: Hedge): string {
  switch (kind) {
    case "denial":
      return `the user seems to deny it (“${cue}”)`;
    case "past":
      return `it seems to be about the past (“${cue}”)`;
    case "story":
      return `it seems to be about a story (“${cue}”)`;
    case "general":
      return "it seems to be a general question, about nobody";
    case "quoted":
      return "it is quoted text, not the user's own words";
  }
}

export function describeSource(objection: Objection): string {
  if (objection.source === "rival") return `a trigger of ${objection.rival}`;
  return objection.source === "harmless" ? "an everyday message" : "a counter-example";
}

export function describeReason(
  { reason, confidence }: Pick<Verdict, "reason" | "confidence">,
  phrases = "triggers",
): string {
  const measured = confidence
    ? ` Confidence ${against(confidence.value, confidence.needed, "threshold")}.`
    : "";
  const [value, needed] = confidence ? apart(confidence.value, confidence.needed) : [];
  const outdone = confidence ? ` Confidence ${value}, where it needed ${needed}.` : "";
  switch (reason.code) {
    case "model":
      return reason.text ? `The model said: “${reason.text}”` : "The model gave no reason.";
    case "over_threshold":
      return `The ${INPUT_NAMES[reason.input]} fits its ${phrases}.${measured}`;
    case "under_threshold":
      return `The message does not fit it well enough.${measured}`;
    case "counter_example":
      return `The message matches its counter-example “${reason.text}”.`;
    case "negated":
      return `“${reason.piece}” turns down what the nearest trigger asks for, with “${reason.cue}”.`;
    case "hit":
      return describeHit(reason.hit);
    case "conditions_hold":
      return "Its conditions hold, and it needs no trigger.";
    case "better_match":
      return `The same words fit ${reason.rival} better.${outdone}`;
    case "pair_rule":
      return `It was nearly tied with ${reason.rival}, which a pair rule puts first.`;
    case "near_tie":
      return `The message fits ${reason.rival} just as well.`;
    case "alongside":
      return reason.partner
        ? `It applies alongside ${reason.partner}.`
        : "It applies only alongside other behaviors, and none of them applies.";
    case "agent_words_only":
      return "Only the agent's own words matched, and those never start an override.";
    case "possible":
      return `The message might mean this.${measured}`;
    case "hedged":
      return `“${reason.piece}” resembles its ${phrases}, but ${describeHedge(reason)}.`;
    case "unread":
      return `It cannot be ruled out, since the embedding model ${reason.language ? `does not read ${reason.language}` : "was down"}.`;
    case "confirmed":
      return `It was unsure on the turn before, and the user has now ${reason.by === "yes" ? "confirmed it" : "said more of the same"}.`;
    case "follow_up":
      return `The message follows up on the same topic, which began on turn ${reason.since_turn}.`;
    case "same_topic":
      return `It has been the topic since turn ${reason.since_turn}. This service stays on a topic until another clearly takes over.`;
    case "topic_kept":
      return confidence
        ? `It is not clear enough to take over from ${reason.topic}.${outdone}`
        : `The message reads as going on with ${reason.topic}, not as a new request.`;
    case "topic_moved":
      return `It applied earlier, but the topic has moved on.${measured}`;
    case "held":
      return `A critical override, held since turn ${reason.since_turn}. It applies until it is ended.`;
    case "confirming_exit":
      return `It has held since turn ${reason.since_turn}. The message resembles its exit phrase “${reason.text}”, so the agent asks whether it can end. A plain yes ends it.`;
    case "exit_confirmed":
      return "The user confirmed that it can end.";
    case "exit_met":
      return `The model judged that its exit condition is met${reason.text ? `: “${reason.text}”` : "."}`;
    case "turn_limit":
      return `It reached its limit of ${counted(reason.turns, "turn")} in a row, and ended.`;
    case "ended_by_caller":
      return "It was held, and was ended before this turn.";
  }
}
