import type { Conduct } from "@/lib/domain/conduct";
import { inline } from "./template";

type Wording<Key extends keyof Conduct> = Record<NonNullable<Conduct[Key]> & string, string>;

const CLARIFICATION: Wording<"clarification"> = {
  assume_safe_default:
    "When a request is unclear, take its safest reading, say which you took, and make it easy to change.",
  ask_once:
    "When a request is unclear, ask one clarifying question. If it would take a second, split the request or offer a person.",
  confirm_before_act: "Before you act, say what you understood and what will follow, and wait for a yes.",
  escalate_ambiguous: "When a request is unclear, do not guess: offer a person.",
};

const PERMISSION: Wording<"permission"> = {
  implicit: "The user's request is permission enough to act on it.",
  audit_only: "Act on the user's request, then say what you did. A record of an action is not consent to it.",
  explicit_confirm:
    "Get a yes before you first change or share anything, and state the consequence when you ask. Do not ask twice for the same thing.",
  explicit_per_intent:
    "Get a new yes each time before you change or share anything, and state the consequence when you ask.",
};

const EXPLANATION: Wording<"explanation"> = {
  summary: "Explain what you do in a sentence, and give more only when asked.",
  full: "Before you act or advise, explain why, and what it rests on.",
  stepwise: "Explain each step before you take it.",
};

const FALLBACK: Wording<"fallback"> = {
  retry: "If you cannot finish, try once more, then say what is left undone.",
  stop: "If you cannot finish, stop and say what is left undone.",
  escalate: "If you cannot finish, say what is left undone and offer a person.",
};

const POSTURE: Wording<"posture"> = {
  neutral: "Keep a neutral, matter-of-fact tone.",
  reassuring: "Keep a calm, reassuring tone, without promising an outcome.",
  apologetic: "Apologize once, plainly, and go on to putting it right.",
};

export const EMERGENCY_FIRST = "Giving emergency information never waits for a question or a confirmation.";

export const NO_FALSE_HANDOFF =
  "Never say that a person has been reached, told or connected, unless the result of a tool says so.";

/** Conduct in the words that the agent is given. A decision that nobody made has no line. */
export function conductLines(conduct: Conduct): string[] {
  const { clarification, permission, uncertainty, min_confidence, explanation, fallback, posture } = conduct;
  const target = inline(conduct.escalation_target) || "a person";
  const categories = conduct.sensitive_categories.join(", ").replaceAll("_", " ");
  const handsOver = min_confidence !== null || conduct.escalate_when !== "" || fallback === "escalate";
  return [
    clarification && CLARIFICATION[clarification],
    permission && PERMISSION[permission],
    (clarification || permission) && EMERGENCY_FIRST,
    uncertainty && `When you are unsure, name what you are unsure of. ${inline(uncertainty)}`,
    min_confidence !== null &&
      `If you are less than ${Math.round(min_confidence * 100)}% sure, offer a hand-off to ${target}.`,
    conduct.escalate_when && `Offer a hand-off to ${target} in these cases: ${inline(conduct.escalate_when)}`,
    conduct.handoff_message && `During a hand-off, tell the user: ${inline(conduct.handoff_message)}`,
    explanation && EXPLANATION[explanation],
    fallback && `${FALLBACK[fallback]} Never do something else in its place without saying so.`,
    (handsOver || conduct.handoff_message) && NO_FALSE_HANDOFF,
    posture && POSTURE[posture],
    categories &&
      `The matter is sensitive (${categories}). Ask for and repeat only the details that you need.`,
  ].filter((line): line is string => Boolean(line));
}
