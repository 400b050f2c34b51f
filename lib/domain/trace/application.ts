import type { ModelFailure } from "../model-failure";
import type { PromptSection } from "../prompt";

export interface ToolOffer {
  name: string;
  fate: "kept" | "added" | "removed" | "withheld";
  /** The name of the behavior that added or removed it. */
  by?: string;
}

export interface ApplicationStage {
  sections: PromptSection[];
  prompt: string;
  /** The prompt as it would be with no behavior. */
  base_prompt: string;
  /** An estimate: tokenizers differ. */
  tokens: number;
  tools: ToolOffer[];
  ms: number;
}

export interface ReplyStage {
  model: string;
  /** What arrived, even if the model then failed. */
  text: string;
  reasoning: string;
  failure: ModelFailure | null;
  ms: number;
}
