import { hasTriggers } from "@/lib/domain/behavior";
import { type Condition, mapBehaviors, testsTier } from "@/lib/domain/conditions";
import { shorten } from "@/lib/domain/display";
import type { Label } from "@/lib/domain/service";
import type { ConditionResult, Readings } from "@/lib/domain/trace";
import type { Member } from "../roster";
import type { TurnContext } from "../turn-context";
import { lookUp, textsIn } from "../values";

export interface Facts extends Pick<TurnContext, "userModel" | "signals"> {
  readings: Readings;
  turn: number;
  /** Ids of the behaviors that applied on earlier turns. */
  applied: readonly string[];
  nameOf: (behaviorId: string) => string;
  emotionTiers: readonly Label[];
}

type Tiers = Pick<Facts, "emotionTiers">;

export interface Eligibility {
  holds: boolean;
  results: ConditionResult[];
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

function actualOf({ on, field, values }: Condition, facts: Facts): string[] {
  const { readings, turn, userModel, signals, applied } = facts;
  if (on === "applied") return values.filter((id) => applied.includes(id));
  if (on === "turn") return [String(turn)];
  if (on === "user") return textsIn(lookUp(userModel, field));
  if (on === "variable") return textsIn(lookUp(signals.variables, field));
  return textsIn(readings[on].value);
}

/** A tier's place among the service's, or a number's value. NaN for anything else, which compares as false. */
function magnitude(text: string, { on }: Condition, { emotionTiers }: Tiers): number {
  const tier = on === "emotion" ? emotionTiers.findIndex(({ name }) => fold(name) === fold(text)) : -1;
  return tier >= 0 ? tier : Number(text);
}

export function compare(condition: Condition, actual: readonly string[], facts: Tiers): boolean {
  const anyPair = (test: (found: string, wanted: string) => boolean): boolean =>
    actual.some((found) => condition.values.some((wanted) => test(fold(found), fold(wanted))));
  const size = (text: string): number => magnitude(text, condition, facts);
  switch (condition.is) {
    case "one_of":
      return anyPair((found, wanted) => found === wanted);
    case "none_of":
      return !anyPair((found, wanted) => found === wanted);
    case "at_least":
      return anyPair((found, wanted) => size(found) >= size(wanted));
    case "at_most":
      return anyPair((found, wanted) => size(found) <= size(wanted));
    case "contains":
      return anyPair((found, wanted) => found.includes(wanted));
    case "known":
      return actual.length > 0;
  }
}

/** What has applied is always known, even if it is nothing. The result names behaviors, for people to read. */
function judgeHistory(condition: Condition, facts: Facts): ConditionResult {
  const found = actualOf(condition, facts);
  return {
    condition: mapBehaviors(condition, facts.nameOf),
    actual: shorten(found.map(facts.nameOf).join("; ")) || null,
    result: compare(condition, found, facts) ? "met" : "unmet",
  };
}

function judge(condition: Condition, member: Member, facts: Facts): ConditionResult {
  if (condition.on === "applied") return judgeHistory(condition, facts);
  const found = actualOf(condition, facts);
  const actual = found.length > 0 ? shorten(found.join("; ")) : null;
  if (actual !== null && compare(condition, found, facts)) return { condition, actual, result: "met" };

  const { on } = condition;
  const isGuess = (on === "intent" || on === "emotion") && facts.readings[on].source === "inferred";
  // With no trigger the conditions are all that select it, and a signal that nobody gave cannot do that.
  const isNarrowed = member.ref.safeguard && hasTriggers(member.content);
  if (isNarrowed && (actual === null || isGuess || testsTier(condition))) {
    return { condition, actual, result: "set_aside" };
  }
  return { condition, actual, result: actual === null ? "unknown" : "unmet" };
}

/** An unknown signal satisfies "is not" and nothing else, but it never excludes a safeguard. */
export function eligibility(member: Member, facts: Facts): Eligibility {
  const { match, rules } = member.content.conditions;
  const results = rules.map((condition) => judge(condition, member, facts));
  const passes = ({ condition, result }: ConditionResult): boolean =>
    result === "unknown" ? condition.is === "none_of" : result !== "unmet";
  const holds = results.length === 0 || (match === "all" ? results.every(passes) : results.some(passes));
  return { holds, results };
}
