import type { Message } from "@/lib/domain/conversation";
import type { PromptSection } from "@/lib/domain/prompt";
import type { Budget } from "@/lib/domain/trace";
import { estimateTokens, joinPrompt } from "./compose-prompt";
import { isSent } from "./section";

function cut(section: PromptSection): PromptSection {
  return { ...section, fate: "cut", lines: section.lines.map((line) => ({ ...line, fate: "cut" })) };
}

/**
 * Cuts the history from its oldest message, then medium sections from the largest. High sections and the
 * user's latest message are sent even if they alone pass the limit.
 */
export function fitBudget(
  whole: readonly PromptSection[],
  messages: readonly Message[],
  limit: number,
): { sections: PromptSection[]; budget: Budget } {
  let sections = [...whole];
  let promptTokens = estimateTokens(joinPrompt(sections));
  let historyTokens = messages.reduce((sum, { text }) => sum + estimateTokens(text), 0);
  const isOver = (): boolean => promptTokens + historyTokens > limit;

  let dropped = 0;
  for (const { role, text } of messages.slice(0, -1)) {
    // Some chat templates refuse a history that opens with the agent.
    const orphaned = dropped > 0 && role === "assistant";
    if (!isOver() && !orphaned) break;
    historyTokens -= estimateTokens(text);
    dropped++;
  }

  const size = (section: PromptSection): number => joinPrompt([section]).length;
  const medium = whole.filter((section) => section.priority === "medium" && isSent(section));
  for (const largest of medium.sort((a, b) => size(b) - size(a))) {
    if (!isOver()) break;
    sections = sections.map((section) => (section === largest ? cut(section) : section));
    promptTokens = estimateTokens(joinPrompt(sections));
  }

  const budget = {
    limit,
    tokens: promptTokens + historyTokens,
    messages_sent: messages.length - dropped,
    messages_cut: dropped,
    sections_cut: sections.filter(({ fate }) => fate === "cut").map(({ title }) => title),
  };
  return { sections, budget };
}
