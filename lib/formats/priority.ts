import type { Priority } from "@/lib/domain/behavior";
import type { Notes } from "./report";

/** Another tool's number as one of our levels. Never critical, which only a person should choose. */
export function priorityFrom(priority: number | undefined, usual: number, notes: Notes): Priority {
  if (priority === undefined || priority === usual) return "medium";
  notes.changed("priority", `becomes high above ${usual} and low below it. Finer order takes a pair rule.`);
  return priority > usual ? "high" : "low";
}
