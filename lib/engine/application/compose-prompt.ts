import { type Behavior, isOverride } from "@/lib/domain/behavior";
import type { State } from "@/lib/domain/graph";
import type { InjectedResult } from "@/lib/domain/injected-result";
import type { UserModel } from "@/lib/domain/persona";
import type { PromptSection } from "@/lib/domain/prompt";
import { GUIDELINE_LISTS, type Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { guidelineSection, stateSection, userSections } from "./base-sections";
import { instructionSection, wordingSection } from "./behavior-sections";
import { resolveConduct } from "./conduct";
import { conductLines } from "./conduct-lines";
import { TRANSITION_NOTES, type Transition, UNMASKED_CRISIS } from "./framing";
import { resultSections } from "./results";
import { ENGINE_NOTE, isSent, listSection, section } from "./section";
import { resolveTurnPolicy, turnPolicyLines } from "./turn-policy";

export interface PromptInput {
  service: Service;
  /** The behaviors that apply, in order. The first override among them displaces the base guidelines. */
  applied: readonly Item<Behavior>[];
  /** Those of them that a guard would have masked. */
  unmasked?: readonly Item<Behavior>[];
  userModel: UserModel;
  state?: State;
  transition?: Transition;
  /** From the caller. */
  results?: readonly InjectedResult[];
}

/** Lines that the base prompt lacks count as added, and then so does their section. */
function layeredSection(
  kind: "conduct" | "turn_policy",
  title: string,
  texts: readonly string[],
  base: readonly string[],
): PromptSection {
  const layered = listSection(
    kind,
    title,
    texts.map((text) => ({ text, fate: base.includes(text) ? "kept" : "added" })),
  );
  return texts.every((text) => base.includes(text)) ? layered : { ...layered, ...ENGINE_NOTE };
}

/** The prompt as sections, displaced lines included. Pure, so the editor can call it as the slider moves. */
export function composePrompt(input: PromptInput): PromptSection[] {
  const { service, applied, userModel, state, transition, results = [], unmasked = [] } = input;
  const behaviors = applied.map(({ content }) => content);
  const override = behaviors.find(isOverride);
  const conduct = resolveConduct(service, behaviors);
  const policyWith = (layers: readonly Behavior[]): string[] =>
    turnPolicyLines(resolveTurnPolicy(service, state, layers));
  return [
    section("identity", "Identity", [service.identity]),
    section("background", "Background", [service.background]),
    section("graph", "Context graph", [service.graph.name, service.graph.description]),
    ...(state ? [stateSection(state, override)] : []),
    section("operational", "Operational guidelines", service.operational_guidelines, { layout: "list" }),
    ...GUIDELINE_LISTS.map((list) => guidelineSection(service, list, state, override)),
    layeredSection("conduct", "Conduct", conductLines(conduct), conductLines(resolveConduct(service, []))),
    layeredSection("turn_policy", "Turn policy", policyWith(behaviors), policyWith([])),
    ...userSections(userModel, override),
    ...resultSections(applied, results, conduct.min_confidence),
    ...applied.flatMap((behavior) => [
      instructionSection(behavior, userModel, unmasked.includes(behavior) ? UNMASKED_CRISIS : undefined),
      wordingSection(behavior, userModel),
    ]),
    section("transition", "Transition", [transition && TRANSITION_NOTES[transition]], ENGINE_NOTE),
  ].filter(({ lines }) => lines.length > 0);
}

/** The text that the model gets: every line that was neither displaced nor cut. */
export function joinPrompt(sections: readonly PromptSection[]): string {
  return sections
    .filter(isSent)
    .map(({ title, layout, lines }) => {
      const texts = lines.filter(isSent).map(({ text }) => (layout === "list" ? `- ${text}` : text));
      return [`## ${title}`, ...texts].join("\n");
    })
    .join("\n\n");
}

/** About four bytes make a token. Counting characters would put Chinese, for one, far too low. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 4);
}
