import { isDeepStrictEqual } from "node:util";
import { type Behavior, behaviorSchema, isOverride } from "@/lib/domain/behavior";
import { type Service, serviceSchema } from "@/lib/domain/service";
import { stopFromFlag } from "@/lib/domain/spectrum";
import type { FileReading } from "@/lib/formats/import-result";
import { isRecord } from "@/lib/formats/syntax/document";

const BLANK_BEHAVIOR = behaviorSchema.parse({ name: "blank" });
const BLANK_SERVICE = serviceSchema.parse({ name: "blank" });
const OPENED = ["action", "exit", "tags"];
const ALWAYS_STATED = ["name", "is_archived"];
const PROMPT_FIELDS = ["description", "identity", "background", "guidelines", "operational_guidelines"];
/** Their default is a value that someone may mean, where an empty text or list only says nothing. */
const SWITCHES = [
  "stop",
  "overrides_instructions",
  "is_active",
  "once_per_conversation",
  "dual_purpose",
  "cooldown_turns",
];

/** Our own files hold whole items. Any other format holds only some fields. */
function holdsWholeItems({ format }: FileReading): boolean {
  return format === "workspace" || format === "bundle";
}

function statedSwitches({ format, tables }: FileReading): string[] {
  if (format === "cuga" || format?.startsWith("amigo")) return ["overrides_instructions", "is_active"];
  const mapped = tables.flatMap(({ columns }) => columns.map(({ field }) => field));
  return SWITCHES.filter((field) => mapped.some((column) => column === field));
}

function laidOver<Content extends object>(
  stored: Content,
  given: Content,
  blank: object,
  stated: readonly string[],
): Content {
  const [kept, defaults] = [new Map(Object.entries(stored)), new Map(Object.entries(blank))];
  const fields = Object.entries(given).flatMap(([key, value]) => {
    const [before, unset] = [kept.get(key), defaults.get(key)];
    if (OPENED.includes(key) && isRecord(value)) return [[key, laidOver(before, value, unset, [])]];
    return stated.includes(key) || !isDeepStrictEqual(value, unset) ? [[key, value]] : [];
  });
  return { ...stored, ...Object.fromEntries(fields) };
}

/** What a file leaves empty or cannot hold keeps its value: a sheet of triggers must not erase an instruction. */
export function behaviorOver(stored: Behavior, given: Behavior, file: FileReading): Behavior {
  if (holdsWholeItems(file)) return given;
  const stated = [...ALWAYS_STATED, ...statedSwitches(file)];
  const merged = laidOver(stored, given, BLANK_BEHAVIOR, stated);
  if (stated.includes("stop") || !stated.includes("overrides_instructions")) return merged;
  // A bare flag tells the mode, and not the stop within it.
  const isSameMode = isOverride(given) === isOverride(stored);
  const isBare = given.stop === stopFromFlag(isOverride(given));
  return { ...merged, stop: isBare && isSameMode ? stored.stop : given.stop };
}

/** The fields that a sheet takes back to their default. An empty cell does that too, perhaps unmeant. */
export function switchesReset(stored: Behavior, merged: Behavior, file: FileReading): string[] {
  if (file.tables.length === 0) return [];
  const fields = ["stop", "is_active", "once_per_conversation", "dual_purpose", "cooldown_turns"] as const;
  return fields.filter((field) => merged[field] !== stored[field] && merged[field] === BLANK_BEHAVIOR[field]);
}

export function serviceOver(stored: Service, given: Service, file: FileReading): Service {
  if (holdsWholeItems(file)) return given;
  const stated = [...ALWAYS_STATED, ...(file.format === "prompt" ? PROMPT_FIELDS : [])];
  return laidOver(stored, given, BLANK_SERVICE, stated);
}
