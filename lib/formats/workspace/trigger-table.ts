import { z } from "zod";
import { type Behavior, behaviorSchema, tagsSchema } from "@/lib/domain/behavior";
import { nameSchema, phraseSchema } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Item } from "@/lib/domain/snapshot";
import { invalidFile } from "../file-problem";
import { parseTable, type Table, validateRows } from "../syntax/table";
import { toItem } from "./items";

const rowSchema = z.object({ behavior: nameSchema.normalize(), trigger: phraseSchema });

/** Other columns are taken for notes. Skipping one of these would run something other than what the file says. */
const UNREAD_SETTINGS = new Set([
  ...tagsSchema.keyof().options,
  "applied_to_services",
  "conditions",
  "cooldown_turns",
  "counter_examples",
  "fixed_reply",
  "instruction",
  "is_active",
  "overrides_instructions",
  "stop",
  "threshold",
]);

/** A name is typed again on each row, and a slip would split one behavior in two without a sign. */
function refuseSecondSpellings({ fileName, rows }: Table): void {
  const spellings = new Map<string, string>();
  for (const { number, cells } of rows) {
    const name = cells.behavior?.normalize() ?? "";
    const key = name.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    const first = spellings.get(key) ?? name;
    spellings.set(key, first);
    if (name !== first) {
      const message = `"${name}" is written "${first}" on an earlier row. Use one spelling, or two distinct names.`;
      throw invalidFile(fileName, [{ place: `row ${number}`, field: "behavior", message }]);
    }
  }
}

/** A `behavior,trigger` CSV: one row for each trigger. */
export function readTriggerTable(text: string, fileName: string): Item<Behavior>[] {
  const table = parseTable(text, fileName, ["behavior", "trigger"]);
  const setting = table.columns.find((column) => UNREAD_SETTINGS.has(column));
  if (setting) {
    const message = "cannot be set from a CSV. Remove the column, or use a JSON or YAML file.";
    throw invalidFile(fileName, [{ field: setting, message }]);
  }
  refuseSecondSpellings(table);

  const triggersByName = new Map<string, string[]>();
  for (const { behavior, trigger } of validateRows(rowSchema, table)) {
    const triggers = triggersByName.get(behavior) ?? [];
    triggers.push(trigger);
    triggersByName.set(behavior, triggers);
    if (triggers.length > LIMITS.phrasesPerBehavior) {
      const message = `"${behavior}" has more than ${LIMITS.phrasesPerBehavior} triggers`;
      throw invalidFile(fileName, [{ message }]);
    }
  }
  return [...triggersByName].map(([name, triggers]) =>
    toItem(behaviorSchema.parse({ name, conversation_triggers: triggers })),
  );
}
