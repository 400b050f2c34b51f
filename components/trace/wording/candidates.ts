import { describeCondition } from "@/lib/domain/conditions";
import { listed } from "@/lib/domain/display";
import type {
  Candidate,
  ConditionResult,
  Exclusion,
  Hit,
  InputKind,
  Miss,
  Reading,
} from "@/lib/domain/trace";
import { TARGET_NAMES } from "@/lib/domain/triggers";
import { against, formatScore } from "./numbers";

export const INPUT_NAMES: Record<InputKind, string> = {
  user: "user's message",
  quoted: "quoted text",
  agent: "agent's last reply",
  combined: "reply and message together",
  thought: "agent's inner thought",
};

export function describeHit(hit: Hit): string {
  const place = hit.target === "variable" ? `the variable ${hit.variable}` : TARGET_NAMES[hit.target];
  const target = hit.quoted ? `text quoted in ${place}` : place;
  if (hit.kind === "phrase") {
    return `“${hit.piece}”, in ${target}, resembles “${hit.trigger}”: scored ${against(hit.score, hit.threshold, "threshold")}.`;
  }
  const words = listed(hit.words.map((word) => `“${word}”`));
  const found = hit.words.length === 1 ? `keyword ${words} is` : `keywords ${words} are`;
  return `The ${hit.guaranteed ? "guaranteed " : ""}${found} in ${target}.`;
}

export const CONDITION_NAMES: Record<ConditionResult["result"], string> = {
  met: "Condition met",
  unmet: "Condition not met",
  unknown: "Condition unknown",
  set_aside: "Condition set aside",
};

export function describeConditionResult({ condition, result, actual }: ConditionResult): string {
  const needs = `It asks that ${describeCondition(condition)}.`;
  if (condition.on === "applied") return needs;
  const found = actual === null ? "No value was given." : `Here it was “${actual}”.`;
  const setAside = " A tier, or a signal that is unknown or inferred, never stops a safeguard.";
  return `${needs} ${found}${result === "set_aside" ? setAside : ""}`;
}

export const READING_SOURCES: Record<Reading["source"], string> = {
  unknown: "unknown",
  caller: "given",
  first_state: "first state",
  carried: "unchanged",
  inferred: "inferred",
};

export function describeReading(reading: Reading): string {
  switch (reading.source) {
    case "unknown":
      return "Unknown: it was not given, and nothing pointed to one.";
    case "caller":
      return `${reading.value}, given with the message.`;
    case "first_state":
      return `${reading.value}, where every conversation begins.`;
    case "carried":
      return `${reading.value}, where the last turn left it.`;
    case "inferred":
      return `${reading.value}, inferred: the message resembles the example “${reading.example}” (${formatScore(reading.score)}).`;
  }
}

export const MISS_NAMES: Record<Miss["dropped"], string> = {
  below_floor: "Too far",
  pool_full: "Crowded out",
  conditions: "Conditions",
  cooling_down: "Cooling",
  completed: "Already used",
  loop: "Loop",
};

export function describeMiss({ dropped, score, floor, conditions, ready_on_turn }: Miss): string {
  switch (dropped) {
    case "below_floor":
      return `Scored ${against(score, floor, "floor")}, so it was not a candidate.`;
    case "pool_full":
      return `Scored ${against(score, floor, "floor")}, but higher scores had filled the pool of candidates.`;
    case "conditions": {
      const failed = conditions.filter(({ result }) => result === "unmet" || result === "unknown");
      const needs = failed.map(({ condition }) => describeCondition(condition));
      return needs.length === 1
        ? `It applies only when ${needs[0]}.`
        : `Its conditions do not hold: ${needs.join("; ")}.`;
    }
    case "cooling_down":
      return `It ended recently and is cooling down.${ready_on_turn ? ` It can start again on turn ${ready_on_turn}.` : ""}`;
    case "completed":
      return "It applies once in a conversation, and already has.";
    case "loop":
      return "Only the agent's own words matched, as on the turns before, so it was stopped from repeating.";
  }
}

const EXCLUSIONS: Record<Exclusion["excluded"], string> = {
  inactive: "It is switched off, so it was not scored.",
  other_service: "It is not applied to this service, so it was not scored.",
  no_triggers: "It has no triggers and no conditions, so there was nothing to score.",
};

export function describeExclusion({ excluded }: Exclusion): string {
  return EXCLUSIONS[excluded];
}

/** For those that did not get in by their score. */
export const ADMISSION_NAMES: Partial<Record<Candidate["admitted_by"], string>> = {
  unscored: "Any score",
  keyword: "Keyword",
  targeted: "Targeted",
  conditions: "Conditions",
  carried_over: "Carried over",
  held: "Held",
};

const ADMISSIONS: Record<Candidate["admitted_by"], string> = {
  rank: "It is among the best scores over the floor.",
  safeguard_floor: "A safeguard over its own floor is always a candidate.",
  unscored:
    "Its score alone cannot rule it out: a chat model is to judge it, the message could not be read, or the last turn was unsure of it.",
  keyword: "A keyword match is always a candidate.",
  targeted: "A trigger with a target of its own reached its threshold.",
  conditions: "It has only conditions, and is a candidate while they hold.",
  carried_over: "It applied on a recent turn, so it stays a candidate without a new match.",
  held: "A critical override stays a candidate until it is ended.",
};

export function describeAdmission({ admitted_by, carried }: Candidate): string {
  const afresh = admitted_by !== "carried_over" && admitted_by !== "held";
  return `${ADMISSIONS[admitted_by]}${carried && afresh ? " It also applied on a recent turn." : ""}`;
}
