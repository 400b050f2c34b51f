import type { Conduct } from "@/lib/domain/conduct";
import type { Tool } from "@/lib/domain/tool";
import type { TurnPolicy } from "@/lib/domain/turn-policy";

export const CONDUCT_LABELS: Record<keyof Conduct, string> = {
  clarification: "Clarification",
  permission: "Permission",
  uncertainty: "Uncertainty",
  min_confidence: "Least confidence",
  escalate_when: "Escalate when",
  escalate_examples: "Messages that meet it",
  escalation_target: "Hand over to",
  handoff_message: "Hand-off message",
  explanation: "Explanation",
  fallback: "Fallback",
  posture: "Posture",
  sensitive_categories: "Sensitive categories",
};

export type ConductChoice = "clarification" | "permission" | "explanation" | "fallback" | "posture";

export const CONDUCT_CHOICES: { [Name in ConductChoice]: Record<NonNullable<Conduct[Name]>, string> } = {
  clarification: {
    assume_safe_default: "Assume a safe default",
    ask_once: "Ask once",
    confirm_before_act: "Confirm before acting",
    escalate_ambiguous: "Escalate if unclear",
  },
  permission: {
    implicit: "Implied",
    audit_only: "Act and record",
    explicit_confirm: "Confirm first",
    explicit_per_intent: "Confirm each request",
  },
  explanation: { summary: "Summary", full: "In full", stepwise: "Step by step" },
  fallback: { retry: "Try again", stop: "Stop", escalate: "Escalate" },
  posture: { neutral: "Neutral", reassuring: "Reassuring", apologetic: "Apologetic" },
};

export const CATEGORY_NAMES: Record<Conduct["sensitive_categories"][number], string> = {
  financial: "Financial",
  health: "Health",
  personal_data: "Personal data",
  destructive: "Destructive",
};

export const TURN_POLICY_LABELS: Record<keyof TurnPolicy, string> = {
  max_reply_words: "Longest reply (words)",
  end_of_turn_wait_ms: "End-of-turn wait (ms)",
  escalation: "Offer a person",
};

export const ESCALATION_POLICY_NAMES: Record<NonNullable<TurnPolicy["escalation"]>, string> = {
  on_request: "On request",
  when_stuck: "When stuck",
  offer_now: "Right away",
};

export const REVERSIBILITY_NAMES: Record<Tool["reversibility"], string> = {
  read_only: "Only reads",
  reversible: "Can be undone",
  irreversible: "Cannot be undone",
};

/** One decision in words, or empty text where it is left open. */
export function conductText(conduct: Conduct, name: keyof Conduct): string {
  if (name === "escalate_examples") return conduct.escalate_examples?.join(", ") ?? "";
  const value = conduct[name];
  if (Array.isArray(value)) return value.map((category) => CATEGORY_NAMES[category]).join(", ");
  const choices: Partial<Record<keyof Conduct, Record<string, string>>> = CONDUCT_CHOICES;
  return value === null ? "" : (choices[name]?.[value] ?? String(value));
}

/** What an open field falls back on, given its value on each of a behavior's services. */
export function inheritedText(values: readonly string[]): string {
  const [first, ...others] = new Set(values);
  if (others.length > 0) return "Default: varies by service";
  return first ? `Default: ${first}` : "Not set";
}
