import { GUIDELINE_LISTS, GUIDELINE_TITLES } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { SPECTRUM, stopSchema } from "@/lib/domain/spectrum";
import { isRecord, type Path } from "./field-changes";

const LABELS = new Map([
  ["conversation_triggers", "Triggers"],
  ["counter_examples", "Counter-examples"],
  ["applied_to_services", "Services"],
  ["action.instruction", "Instruction"],
  ["action.add_tools", "Tools to add"],
  ["action.remove_tools", "Tools to remove"],
  ["exit.condition", "Exit condition"],
  ["keep", "Guidelines to keep"],
  ["is_active", "Active"],
  ["is_archived", "Archived"],
  ...GUIDELINE_LISTS.map((list) => [`guidelines.${list}`, GUIDELINE_TITLES[list]] as const),
]);

/** A field with no name in the table is named after its path, so new fields need no entry. */
export function fieldLabel(path: Path): string {
  const words = path.join(": ").replaceAll("_", " ");
  return LABELS.get(path.join(".")) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** Words a problem's place: `conversation_triggers[2]` is "Triggers, item 3". */
export function placeLabel(field: string): string {
  const [path = "", ...within] = field.split(/[[\]]\.?/).filter(Boolean);
  const parts = within.map((part) => (/^\d+$/.test(part) ? `item ${Number(part) + 1}` : part));
  return [fieldLabel(path.split(".")), ...parts].join(", ");
}

function inlineText(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(inlineText).join(", ");
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .filter(([, field]) => field !== false && inlineText(field) !== "")
    .map(([key, field]) => {
      if (key === "text" || key === "name") return inlineText(field);
      return field === true ? fieldLabel([key]) : `${fieldLabel([key])}: ${inlineText(field)}`;
    })
    .join(" · ");
}

/** A field's value as a reader would write it, with one line for each entry of a list. */
export function fieldText(path: Path, value: unknown, services: readonly Item<{ name: string }>[]): string {
  const field = path.join(".");
  const stop = field === "stop" ? stopSchema.safeParse(value).data : undefined;
  if (stop) return `${stop} ${SPECTRUM[stop].name}`;
  if (!Array.isArray(value)) return inlineText(value);
  const named = field === "applied_to_services" ? services : [];
  return value
    .map((entry) => named.find(({ id }) => id === entry)?.content.name ?? inlineText(entry))
    .join("\n");
}
