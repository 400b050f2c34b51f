import type { FailureCause, ModelFailure } from "@/lib/domain/model-failure";
import { isOverrideStop } from "@/lib/domain/spectrum";
import type {
  BehaviorRef,
  Candidate,
  Exclusion,
  InputKind,
  Miss,
  Reason,
  SelectionStage,
  ToolOffer,
  Verdict,
} from "@/lib/domain/trace";

export const INPUT_NAMES: Record<InputKind, string> = {
  user: "user's message",
  agent: "agent's last reply",
  combined: "reply and message together",
  thought: "agent's inner thought",
};

export const INPUT_SHORT_NAMES: Record<InputKind, string> = {
  user: "User",
  agent: "Agent",
  combined: "Agent + user",
  thought: "Thought",
};

export const OUTCOME_NAMES: Record<Verdict["outcome"], string> = {
  applied: "Applied",
  rejected: "Not applied",
  shut_out: "Shut out",
  over_limit: "Over the limit",
};

export function formatScore(score: number): string {
  return score.toFixed(2);
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "<1 ms";
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Two numbers that a sentence compares, with as many digits as it takes to tell them apart. */
function apart(a: number, b: number): [string, string] {
  const digits = [2, 3, 4].find((count) => a.toFixed(count) !== b.toFixed(count)) ?? 2;
  return [a.toFixed(digits), b.toFixed(digits)];
}

function against(score: number, mark: number, name: "floor" | "threshold"): string {
  const [scored, needed] = apart(score, mark);
  return `${scored}, ${score < mark ? "under" : "reaching"} its ${name} of ${needed}`;
}

export function describeReason(reason: Reason): string {
  switch (reason.code) {
    case "model":
      return reason.text ? `The model said: “${reason.text}”` : "The model gave no reason.";
    case "over_threshold":
      return `The ${INPUT_NAMES[reason.input]} scored ${against(reason.score, reason.threshold, "threshold")}.`;
    case "under_threshold":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}.`;
    case "counter_example": {
      const [counter, trigger] = apart(reason.similarity, reason.trigger_similarity);
      return `“${reason.piece}” resembles the counter-example “${reason.text}” (${counter}, against ${trigger} for the nearest trigger).`;
    }
    case "sounds_harmless": {
      const kind = reason.source === "counter_example" ? "counter-example" : "everyday message";
      return `“${reason.piece}” reads more like the ${kind} “${reason.text}” than like the triggers. They account for ${Math.round(100 * reason.share)}% of it, and need ${Math.round(100 * reason.needed)}%.`;
    }
    case "better_match":
      return `${reason.rival} is a better match for “${reason.piece}”.`;
    case "agent_words_only":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}, but not on the user's own words.`;
    case "degraded_lean":
      return `Scored ${against(reason.score, reason.threshold, "threshold")}. The chat model failed, so a safeguard this close gets the benefit of the doubt.`;
    case "follow_up":
      return `The message follows up on the same topic, which began on turn ${reason.since_turn}.`;
    case "topic_moved":
      return `It applied earlier, but the topic has moved on: scored ${against(reason.score, reason.threshold, "threshold")}.`;
    case "held":
      return `A critical override, held since turn ${reason.since_turn}. It applies until it is ended.`;
    case "ended_by_caller":
      return "It was held, and was ended before this turn.";
  }
}

export function describeVerdict({ reason, outcome, shut_out_by }: Verdict): string {
  const why = describeReason(reason);
  if (outcome === "shut_out") {
    return `${why} But ${shut_out_by ? `the override ${shut_out_by}` : "an override"} ranks higher and shuts it out.`;
  }
  if (outcome === "over_limit") {
    return `${why} But others rank higher, and they fill the service's limit of merges in one turn.`;
  }
  return why;
}

export function describeMiss({ dropped, score, floor }: Miss): string {
  const scored = `Scored ${against(score, floor, "floor")}`;
  return dropped === "below_floor"
    ? `${scored}, so it was not a candidate.`
    : `${scored}, but higher scores had filled the pool of candidates.`;
}

const EXCLUSIONS: Record<Exclusion["excluded"], string> = {
  inactive: "It is not active, so it was not scored.",
  other_service: "It is not applied to this service, so it was not scored.",
  no_triggers: "It has no triggers, so there was nothing to score.",
};

export function describeExclusion({ excluded }: Exclusion): string {
  return EXCLUSIONS[excluded];
}

export const ADMISSION_NAMES: Record<Candidate["admitted_by"], string> = {
  rank: "Top score",
  safeguard_floor: "Safeguard",
  carried_over: "Carried over",
  held: "Held",
};

const ADMISSIONS: Record<Candidate["admitted_by"], string> = {
  rank: "It is among the best scores over the floor.",
  safeguard_floor: "A safeguard over its own floor is always a candidate.",
  carried_over: "It applied on a recent turn, so it stays a candidate without a new match.",
  held: "A critical override stays a candidate until it is ended.",
};

export function describeAdmission({ admitted_by, carried }: Candidate): string {
  const byScore = admitted_by === "rank" || admitted_by === "safeguard_floor";
  return `${ADMISSIONS[admitted_by]}${carried && byScore ? " It also applied on a recent turn." : ""}`;
}

export function describeSelector({ selector, model, degraded }: SelectionStage): string {
  if (selector === "model") return model ? `Chat model ${model}` : "Chat model";
  return degraded && model ? `Local selector, in place of ${model}` : "Local selector";
}

export function summarizeSelection({ selected, mode }: SelectionStage): string {
  if (selected.length === 0) return "No behavior applies.";
  const list = (behaviors: BehaviorRef[]): string =>
    new Intl.ListFormat("en").format(behaviors.map(({ name }) => name));
  if (mode === "MERGE")
    return `${list(selected)} ${selected.length === 1 ? "adds" : "add"} to the base guidelines.`;
  const override = selected.find(({ stop }) => isOverrideStop(stop));
  const others = selected.filter((behavior) => behavior !== override);
  return `${override?.name} displaces base guidelines${others.length > 0 ? `, alongside ${list(others)}` : ""}.`;
}

const FAILURES: Record<FailureCause, string> = {
  timeout: "took too long",
  unreachable: "could not be reached",
  unauthorized: "refused the key",
  rejected: "refused the request",
  filtered: "was stopped by its content filter",
  context_overflow: "was sent more than it can read",
  cut_off: "was cut off",
  unreadable: "gave an answer that could not be read",
};

/** The kind of failure. Its `detail` says the rest. */
export function describeFailure({ cause }: ModelFailure): string {
  return `The chat model ${FAILURES[cause]}`;
}

export function describeTool({ fate, by }: ToolOffer): string {
  if (fate === "kept") return "Offered by the service";
  if (fate === "withheld") return by ? `Withheld, though ${by} asks for it` : "Withheld on this turn";
  return `${fate === "added" ? "Added" : "Removed"} by ${by ?? "a behavior"}`;
}
