import { conditionSchema, describeCondition } from "@/lib/domain/conditions";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { SPECTRUM, stopSchema } from "@/lib/domain/spectrum";
import { type FieldChange, isRecord, type Path } from "./field-changes";
import { CHOICE_NAMES, FIELD_NAMES } from "./field-names";

/** A field with no name in the table is named after its path, so new fields need no entry. */
export function fieldLabel(path: Path): string {
  const words = path.join(": ").replaceAll("_", " ");
  return FIELD_NAMES.get(path.join(".")) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** Words a problem's place: `conversation_triggers[2]` is "Triggers, item 3". */
export function placeLabel(field: string): string {
  const [path = "", ...within] = field.split(/[[\]]\.?/).filter(Boolean);
  const parts = within.map((part) => {
    if (/^\d+$/.test(part)) return `item ${Number(part) + 1}`;
    return part === "to" ? "next state" : fieldLabel(part.split(".")).toLowerCase();
  });
  return [fieldLabel(path.split(".")), ...parts].join(", ");
}

function inlineText(path: Path, value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map((entry) => inlineText(path, entry)).join(", ");
  if (isRecord(value)) return entryParts(value).join(" · ");
  const names = CHOICE_NAMES.get(path.join("."));
  return (names && Object.hasOwn(names, String(value)) && names[String(value)]) || String(value);
}

/** One part for each field that holds something. `apart` gives each element of a list a part of its own. */
function entryParts(entry: Record<string, unknown>, apart = false, within: Path = []): string[] {
  return Object.entries(entry).flatMap(([key, value]) => {
    const path = [...within, key];
    if (isRecord(value)) return entryParts(value, apart, path);
    if (typeof value === "boolean") return value ? [fieldLabel(path)] : [];
    const label = key === "text" || key === "name" ? "" : `${fieldLabel(path)}: `;
    const texts = (apart && Array.isArray(value) ? value : [value]).map((one) => inlineText(path, one));
    return texts.filter(Boolean).map((text) => label + text);
  });
}

/** An entry with a name, such as a state, takes a line for each field, so that a diff shows just that field. */
function entryText(path: Path, entry: unknown): string {
  const condition = path.join(".") === "conditions.rules" && conditionSchema.safeParse(entry).data;
  if (condition) return describeCondition(condition);
  if (!isRecord(entry) || typeof entry.name !== "string") return inlineText(path, entry);
  const { name, ...fields } = entry;
  return [name, ...entryParts(fields, true).map((part) => `${name} › ${part}`)].join("\n");
}

/** A field's value as a reader would write it, with each entry of a list on lines of its own. */
export function fieldText(path: Path, value: unknown, services: readonly Item<{ name: string }>[]): string {
  const field = path.join(".");
  const stop = field === "stop" ? stopSchema.safeParse(value).data : undefined;
  if (stop) return `${stop} ${SPECTRUM[stop].name}`;
  if (!Array.isArray(value)) return inlineText(path, value);
  const named = field === "applied_to_services" ? services : [];
  return value
    .map((entry) => named.find(({ id }) => id === entry)?.content.name ?? entryText(path, entry))
    .join("\n");
}

const NAMING_BEHAVIORS = [
  "winner",
  "loser",
  "required_safeguards",
  "alongside",
  "alongside.behaviors",
  "conditions.rules",
];

/** With names in place of the ids of behaviors. */
export function withNames(change: FieldChange, { behaviors }: Pick<Workspace, "behaviors">): FieldChange {
  if (!NAMING_BEHAVIORS.includes(change.path.join("."))) return change;
  function named(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(named);
    if (isRecord(value) && "on" in value)
      return value.on === "applied" ? { ...value, values: named(value.values) } : value;
    if (isRecord(value)) return { ...value, behaviors: named(value.behaviors) };
    return behaviors.find(({ id }) => id === value)?.content.name ?? value;
  }
  return { ...change, before: named(change.before), after: named(change.after) };
}
