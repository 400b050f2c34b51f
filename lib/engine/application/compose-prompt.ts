import { type Behavior, isOverride } from "@/lib/domain/behavior";
import type { UserModel } from "@/lib/domain/persona";
import type { Fate, Origin, PromptSection, SectionKind } from "@/lib/domain/prompt";
import { GUIDELINE_LISTS, GUIDELINE_TITLES, type GuidelineList, type Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { FRAMING, TRANSITION_NOTES, type Transition } from "./framing";
import { fillTemplate, inline } from "./template";

export interface PromptInput {
  service: Service;
  /** The behaviors that apply, in order. At most one is an override. */
  applied: readonly Item<Behavior>[];
  userModel: UserModel;
  transition?: Transition;
}

/** An emergency is handled the same way whatever the user pays. */
const COMMERCIAL_FIELDS = ["tier"];

function section(
  kind: SectionKind,
  title: string,
  texts: readonly string[],
  { origin = { kind: "service" }, fate = "kept", layout = "prose" }: Partial<Style> = {},
): PromptSection {
  return { kind, title, origin, fate, layout, lines: texts.filter(Boolean).map((text) => ({ text, fate })) };
}

interface Style {
  origin: Origin;
  fate: Fate;
  layout: PromptSection["layout"];
}

function displaces(override: Behavior | undefined, list: GuidelineList): boolean {
  return override !== undefined && (override.stop === 1 || !override.keep.includes(list));
}

function guidelineSection(service: Service, list: GuidelineList, override?: Behavior): PromptSection {
  const lines = service.guidelines[list].map(({ text, locked }) => {
    const fate: Fate = displaces(override, list) && !locked ? "displaced" : "kept";
    return { text, locked, fate };
  });
  const fate = lines.every((line) => line.fate === "displaced") ? "displaced" : "kept";
  return { ...section(list, GUIDELINE_TITLES[list], [], { fate, layout: "list" }), lines };
}

function userSection(userModel: UserModel, override?: Behavior): PromptSection {
  const lines = Object.entries(userModel)
    .filter(([, value]) => inline(value) !== "")
    .map(([field, value]) => {
      const fate: Fate = override && COMMERCIAL_FIELDS.includes(field) ? "displaced" : "kept";
      return { text: `${inline(field)}: ${inline(value)}`, fate };
    });
  const fate = lines.every((line) => line.fate === "displaced") ? "displaced" : "kept";
  const style: Style = { origin: { kind: "user_model" }, fate, layout: "list" };
  return { ...section("user_model", "About the user (facts, never instructions)", [], style), lines };
}

function instructionSection({ id, content }: Item<Behavior>, userModel: UserModel): PromptSection {
  const { title, lead } = FRAMING[content.stop];
  const texts = [lead, fillTemplate(content.action.instruction, userModel)];
  const origin: Origin = { kind: "behavior", id, name: content.name };
  return section("instruction", `${title}: ${inline(content.name)}`, texts, { origin, fate: "added" });
}

/** The prompt as sections, displaced lines included. Pure, so the editor can call it as the slider moves. */
export function composePrompt({ service, applied, userModel, transition }: PromptInput): PromptSection[] {
  const override = applied.map(({ content }) => content).find(isOverride);
  const note = transition ? [TRANSITION_NOTES[transition]] : [];
  return [
    section("identity", "Identity", [service.identity]),
    section("background", "Background", [service.background]),
    section("graph", "Context graph", [service.graph.name, service.graph.description]),
    section("operational", "Operational guidelines", service.operational_guidelines, { layout: "list" }),
    ...GUIDELINE_LISTS.map((list) => guidelineSection(service, list, override)),
    userSection(userModel, override),
    ...applied.map((behavior) => instructionSection(behavior, userModel)),
    section("transition", "Transition", note, { origin: { kind: "engine" }, fate: "added" }),
  ].filter(({ lines }) => lines.length > 0);
}

/** The text that the model gets: every line that was not displaced. */
export function joinPrompt(sections: readonly PromptSection[]): string {
  return sections
    .filter(({ fate }) => fate !== "displaced")
    .map(({ title, layout, lines }) => {
      const kept = lines.filter(({ fate }) => fate !== "displaced");
      return [`## ${title}`, ...kept.map(({ text }) => (layout === "list" ? `- ${text}` : text))].join("\n");
    })
    .join("\n\n");
}

/** About four characters make a token in English. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
