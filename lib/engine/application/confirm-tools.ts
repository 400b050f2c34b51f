import { normalizePhrase } from "@/lib/domain/phrase";
import { isPlainYes } from "../plain-answer";
import type { ApplicationInput } from "./application-input";

/** What the agent has to ask for a yes to release the tool. */
export function confirmingQuestion(tool: string): string {
  return `Shall I go ahead with "${tool.replace(/[_-]+/g, " ")}"?`;
}

/**
 * The awaiting tool that the user has just said yes to. The question is fixed because similarity cannot judge
 * consent: "Shall I help with your account?" looks like "Shall I delete your account?".
 */
export function toolConfirmedByUser({ messages, continuity }: ApplicationInput): string | undefined {
  const [asked, answer] = [messages.at(-2), messages.at(-1)];
  const answersExit = continuity.activations.some(({ confirming_exit }) => confirming_exit);
  if (answersExit || asked?.role !== "assistant" || !answer || !isPlainYes(answer.text)) return undefined;
  const upToLastQuestion = normalizePhrase(asked.text.slice(0, asked.text.lastIndexOf("?") + 1));
  return continuity.awaiting_tools.find((tool) =>
    upToLastQuestion.endsWith(normalizePhrase(confirmingQuestion(tool))),
  );
}
