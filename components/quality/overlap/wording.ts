import { OTHER_SIDE, type Overlap, type OverlapKind } from "@/lib/quality/overlap/overlap";
import type { Suggestion } from "@/lib/quality/overlap/suggest-fix";
import type { Decider, Ranking } from "@/lib/quality/overlap/who-wins";

export const KINDS: Record<OverlapKind, { label: string; meaning: string }> = {
  identical: { label: "Identical", meaning: "Both have the same trigger. That blocks a release." },
  inside: {
    label: "One inside the other",
    meaning: "A trigger of one stands, word for word, inside a trigger of the other.",
  },
  partial: { label: "Similar meaning", meaning: "The words differ, but some triggers mean much the same." },
};

const BECAUSE: Record<Decider, string> = {
  critical: "a critical safeguard comes before any other safeguard",
  safeguard: "a safeguard comes before any other behavior",
  rule: "a recorded rule says so",
  priority: "it has the higher priority",
  guard: "a fixed reply comes before guidance of the same priority",
  specific: "its trigger is the more specific",
  score: "it is closer to the message",
};

const FATES: Record<NonNullable<Ranking["second"]>, string> = {
  shut_out: "is then shut out by the override",
  leads: "is an override, so it still applies and leads the reply",
  merged: "can still apply beside it",
};

export function describeRanking(ranking: Ranking, overlap: Overlap): string {
  const { first, second, decided_by, closer_takes_sentence } = ranking;
  if (overlap.parted) return "Their conditions never hold together, so they never meet on one message.";
  if (!first || !second) {
    return overlap.joined
      ? "One applies alongside the other, so a message that fits both gets both."
      : "Nothing puts one first. The one that fits the message better wins, so a small change of wording can flip it.";
  }
  const [winner, loser] = [overlap[first].name, overlap[OTHER_SIDE[first]].name];
  const order = `${winner} goes first, because ${BECAUSE[decided_by]}. ${loser} ${FATES[second]}.`;
  if (decided_by === "safeguard") {
    return `${order} Without a chat model, a message that is plainly ${loser}'s can leave ${winner} only unsure.`;
  }
  if (!closer_takes_sentence) return order;
  const tie = decided_by === "rule" ? ", and the rule decides only a near tie" : "";
  return `${order} Without a chat model, though, a sentence that fits both goes only to the closer one${tie}.`;
}

const RULE_BECAUSE = {
  protected: "Both are protected, so neither should lose a trigger.",
  narrower: "One trigger is a narrower case of the other, and the narrower should lead.",
  same_topic: "Several triggers are close, so no one rewording will part the two.",
};

export function describeSuggestion(suggestion: Suggestion, overlap: Overlap): string {
  if (suggestion.fix === "review") {
    return "Both are protected. Agree with a safety reviewer which of them keeps the trigger.";
  }
  if (suggestion.fix === "rule") {
    const winner = suggestion.side ? `that ${overlap[suggestion.side].name}` : "which one";
    return `${RULE_BECAUSE[suggestion.because]} Record ${winner} wins.`;
  }
  const [own, other] = [overlap[suggestion.side], overlap[OTHER_SIDE[suggestion.side]]];
  const keeps = other.protected ? ` ${other.name} is protected, so it keeps its triggers.` : "";
  return suggestion.fix === "delete"
    ? `Delete the trigger from ${own.name}.${keeps}`
    : `Reword “${own.trigger}” so that it can only mean ${own.name}.${keeps}`;
}
