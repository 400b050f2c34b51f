import type { Fate, PromptLine, PromptSection, SectionKind } from "@/lib/domain/prompt";

export type Style = Partial<Pick<PromptSection, "origin" | "fate" | "layout" | "priority">>;

/** For what the engine itself tells the agent on one turn. */
export const ENGINE_NOTE: Style = { origin: { kind: "engine" }, fate: "added" };

export function isSent({ fate }: { fate: Fate }): boolean {
  return fate === "kept" || fate === "added";
}

/** Empty texts are left out, so a line can be written as `condition && text`. */
export function section(
  kind: SectionKind,
  title: string,
  texts: readonly (string | false | null | undefined)[],
  { origin = { kind: "service" }, fate = "kept", layout = "prose", priority = "high" }: Style = {},
): PromptSection {
  const lines = texts.flatMap((text) => (text ? [{ text, fate }] : []));
  return { kind, title, origin, fate, layout, priority, lines };
}

/** A list whose lines each have their own fate. It is displaced only when all of them are. */
export function listSection(
  kind: SectionKind,
  title: string,
  lines: PromptLine[],
  style: Style = {},
): PromptSection {
  const fate = lines.some(isSent) ? "kept" : "displaced";
  return { ...section(kind, title, [], { ...style, fate, layout: "list" }), lines };
}
