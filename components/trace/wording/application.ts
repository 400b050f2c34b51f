import { counted, listed } from "@/lib/domain/display";
import type { Budget, Rule, ToolConfirmation, ToolOffer } from "@/lib/domain/trace";

export const RULE_KINDS: Record<Rule["kind"], string> = {
  instruction: "Instruction",
  fixed_reply: "Fixed reply",
  required_wording: "Required wording",
  exit_question: "Exit question",
  forbidden_content: "Forbidden content",
  tool_removal: "Tool not offered",
  tool_confirmation: "Needs the user's yes",
  escalation: "Escalation",
  turn_policy: "Turn policy",
  conduct: "Conduct",
};

const CONFIRMED: Record<NonNullable<ToolConfirmation["given"]>, string> = {
  by_caller: "Confirmed by the caller",
  by_user: "The user has just said yes",
  earlier: "Confirmed on an earlier turn",
};

function describeFate({ fate, by, confirmation }: ToolOffer): string {
  switch (fate) {
    case "kept":
      return "Offered by the service.";
    case "added":
      return `Added ${by ? `by ${by}` : "on the turn before"}.`;
    case "removed":
      return `Removed by ${by}.`;
    case "withheld":
      return `Withheld: ${by} adds it, but only a safeguard can on a degraded turn or an unknown signal.`;
    case "unconfirmed":
      return `${by ? `Added by ${by}, but withheld` : "Withheld"} until the user says yes to: ${confirmation?.question}`;
  }
}

export function describeTool(tool: ToolOffer): string {
  const { confirmation, locked_against } = tool;
  return [
    describeFate(tool),
    confirmation?.given &&
      `${CONFIRMED[confirmation.given]}, for ${confirmation.lasts === "one_call" ? "one call" : "the conversation"}.`,
    locked_against && `It is locked, so ${locked_against} cannot remove it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Empty when everything fitted. */
export function describeTrimming({ limit, tokens, messages_cut, sections_cut }: Budget): string {
  const cut = [
    ...(messages_cut > 0
      ? [`the oldest ${messages_cut === 1 ? "message" : counted(messages_cut, "message")}`]
      : []),
    ...sections_cut.map((title) => `“${title}”`),
  ];
  return [
    cut.length > 0 && `Cut to fit: ${listed(cut)}.`,
    tokens > limit &&
      "It is over the budget, since high-priority sections and the latest message are never cut.",
  ]
    .filter(Boolean)
    .join(" ");
}
