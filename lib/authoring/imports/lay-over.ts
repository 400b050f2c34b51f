import { isDeepStrictEqual } from "node:util";
import { type Behavior, behaviorSchema, isOverride } from "@/lib/domain/behavior";
import { GUIDELINE_LISTS, type Service, serviceSchema } from "@/lib/domain/service";
import type { FileReading, ImportedItem } from "@/lib/formats/import-result";
import type { Notes } from "@/lib/formats/report";
import { fieldOf, isRecord } from "@/lib/formats/syntax/document";

const BLANK_BEHAVIOR = behaviorSchema.parse({ name: "blank" });
const BLANK_SERVICE = serviceSchema.parse({ name: "blank" });

/**
 * A field changes only if the file gives it a value. An empty text or list says nothing, and what a reader
 * assumed only fills a gap.
 */
function laidOver<Content>(stored: Content, item: ImportedItem<Content>, blank: Content): Content {
  function lay(path: string[]): unknown {
    const [before, given, unset] = [stored, item.content, blank].map((side) => fieldOf(side, ...path));
    const field = path.join(".");
    // Conditions mean something only together.
    if (isRecord(before) && isRecord(given) && field !== "conditions") {
      const keys = Object.keys({ ...before, ...given });
      return Object.fromEntries(keys.map((key) => [key, lay([...path, key])]));
    }
    if (item.assumed?.includes(field)) return isDeepStrictEqual(before, unset) ? given : before;
    const isSwitch = typeof given === "boolean" || typeof given === "number";
    // An optional field has no blank, and its empty lists say nothing either.
    const isSaid =
      !isDeepStrictEqual(given ?? [], unset ?? []) ||
      ((isSwitch || field === "name") && item.stated?.includes(field));
    return isSaid ? given : before;
  }
  return lay([]) as Content;
}

function stopOver(
  stored: Behavior,
  { content: given, stated = [] }: ImportedItem<Behavior>,
): Behavior["stop"] {
  if (stated.includes("stop")) return given.stop;
  // A bare flag tells the mode, and not the stop within it.
  const hasFlag = stated.some((field) => field.endsWith("overrides_instructions"));
  return hasFlag && isOverride(given) !== isOverride(stored) ? given.stop : stored.stop;
}

export function behaviorOver(stored: Behavior, item: ImportedItem<Behavior>): Behavior {
  return { ...laidOver(stored, item, BLANK_BEHAVIOR), stop: stopOver(stored, item) };
}

/** No other format has locks, so none can take one off, or move or remove a locked line. */
function withLocksOf(stored: Service, service: Service, notes: Notes): Service {
  const locked = new Set(
    Object.values(stored.guidelines).flatMap((lines) =>
      lines.flatMap((line) => (line.locked ? line.text : [])),
    ),
  );
  const guidelines = { ...service.guidelines };
  for (const list of GUIDELINE_LISTS) {
    const lines = guidelines[list].filter(({ text }) => !locked.has(text));
    for (const [position, line] of stored.guidelines[list].entries()) {
      if (locked.has(line.text)) lines.splice(position, 0, line);
    }
    guidelines[list] = lines;
  }
  if (!isDeepStrictEqual(guidelines, service.guidelines)) {
    notes.changed("guidelines", "that are locked here stay as they are. To change one, edit the service.");
  }
  const operational_guidelines = service.operational_guidelines.filter(
    (text) => !locked.has(text) || stored.operational_guidelines.includes(text),
  );
  return { ...service, guidelines, operational_guidelines };
}

export function serviceOver(
  stored: Service,
  item: ImportedItem<Service>,
  file: FileReading,
  notes: Notes,
): Service {
  const merged = laidOver(stored, item, BLANK_SERVICE);
  if (file.format !== "prompt") return withLocksOf(stored, merged, notes);
  const { identity, background, guidelines, operational_guidelines } = item.content;
  const known = stored.description.split("\n");
  const headings = item.content.description.split("\n").filter((line) => !known.includes(line));
  const description = [stored.description, ...headings].filter(Boolean).join("\n");
  // A prompt is the whole of these, so a line that it lacks is one that was taken out.
  const prompt = { identity, background, guidelines, operational_guidelines };
  return withLocksOf(stored, { ...merged, ...prompt, description }, notes);
}
