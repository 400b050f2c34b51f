import type { Reason, Rivalry } from "@/lib/domain/trace";
import { describeHit, INPUT_NAMES } from "./candidates";
import { against, apart, counted, formatScore } from "./numbers";

function describeRivalry({ own_score, share, rival }: Rivalry): string {
  return `That is its own score of ${formatScore(own_score)}, adjusted for winning ${Math.round(100 * share)}% of the contest with rivals such as ${rival}.`;
}

export function describeReason(reason: Reason): string {
  switch (reason.code) {
    case "model":
      return reason.text ? `The model said: “${reason.text}”` : "The model gave no reason.";
    case "over_threshold":
      return `The ${INPUT_NAMES[reason.input]} scored ${against(reason.score, reason.threshold, "threshold")}.${reason.rivalry ? ` ${describeRivalry(reason.rivalry)}` : ""}`;
    case "contested":
      return `“${reason.piece}” scored ${against(reason.score, reason.threshold, "threshold")}. ${describeRivalry(reason.rivalry)}`;
    case "under_threshold":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}.`;
    case "counter_example": {
      const [counter, trigger] = apart(reason.similarity, reason.trigger_similarity);
      return `“${reason.piece}” resembles the counter-example “${reason.text}” (${counter}, against ${trigger} for the nearest trigger).`;
    }
    case "sounds_harmless": {
      const kind = reason.source === "counter_example" ? "counter-example" : "everyday message";
      return `“${reason.piece}” reads more like the ${kind} “${reason.text}” than like the triggers. They get ${Math.round(100 * reason.share)}% of the match, and need ${Math.round(100 * reason.needed)}%.`;
    }
    case "negated":
      return `“${reason.piece}” says the opposite of the nearest trigger, with “${reason.cue}”.`;
    case "hit":
      return describeHit(reason.hit);
    case "conditions_hold":
      return "Its conditions hold, and it needs no trigger.";
    case "better_match":
      return `“${reason.piece}” is a better match for ${reason.rival}.`;
    case "agent_words_only":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}, but not on the user's own words.`;
    case "degraded_lean":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}. The chat model failed, so a safeguard this close gets the benefit of the doubt.`;
    case "follow_up":
      return `The message follows up on the same topic, which began on turn ${reason.since_turn}.`;
    case "same_topic":
      return `The topic since turn ${reason.since_turn}. This service stays on a topic until another clearly takes over.`;
    case "topic_kept": {
      const [score, needed] = apart(reason.score, reason.needed);
      return `Scored ${score}, and needed ${needed} to take over from ${reason.topic}.`;
    }
    case "topic_moved":
      return `It applied earlier, but the topic has moved on: scored ${against(reason.score, reason.threshold, "threshold")}.`;
    case "held":
      return `A critical override, held since turn ${reason.since_turn}. It applies until it is ended.`;
    case "confirming_exit":
      return `Held since turn ${reason.since_turn}. The message resembles its exit phrase “${reason.text}”, so the agent asks whether it can end. A plain yes ends it.`;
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
