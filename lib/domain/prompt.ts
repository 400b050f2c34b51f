import type { GuidelineList } from "./service";

export type Fate = "kept" | "added" | "displaced";

export type Origin =
  | { kind: "service" }
  | { kind: "behavior"; id: string; name: string }
  | { kind: "user_model" }
  | { kind: "engine" };

export interface PromptLine {
  text: string;
  fate: Fate;
  locked?: boolean;
}

export type SectionKind =
  | "identity"
  | "background"
  | "graph"
  | GuidelineList
  | "operational"
  | "user_model"
  | "instruction"
  | "transition";

export interface PromptSection {
  kind: SectionKind;
  title: string;
  origin: Origin;
  /** Displaced only when every line is; a list that keeps a locked line is kept. */
  fate: Fate;
  layout: "list" | "prose";
  lines: PromptLine[];
}
