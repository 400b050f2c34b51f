import type { ApplicationStage } from "@/lib/domain/trace";
import { composePrompt, estimateTokens, joinPrompt, type PromptInput } from "./compose-prompt";
import { offerTools } from "./offer-tools";

export function apply(input: PromptInput, degraded: boolean): Omit<ApplicationStage, "ms"> {
  const { service, userModel, applied } = input;
  const sections = composePrompt(input);
  const prompt = joinPrompt(sections);
  return {
    sections,
    prompt,
    base_prompt: joinPrompt(composePrompt({ service, userModel, applied: [] })),
    tokens: estimateTokens(prompt),
    tools: offerTools(
      service.tools,
      applied.map(({ content }) => content),
      degraded,
    ),
  };
}
