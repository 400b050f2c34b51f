import { z } from "zod";
import { nameSchema, namesSchema, noteSchema, phrasesSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { priorityFrom } from "../priority";
import type { Notes, Report } from "../report";
import { type Document, fieldOf, hasAny, isRecord } from "../syntax/document";
import { toTurnPolicy, turnPolicySchema } from "./turn-policy";

const EMOTION_TIERS = ["functional", "light_touch", "full_empathy", "hold_space"];

const platformBehaviorSchema = z.object({
  name: nameSchema,
  description: noteSchema,
  enabled: z.boolean().default(true),
  priority: z.int().optional(),
  cooldown_turns: z.int().default(3),
  trigger: z
    .object({
      keywords: phrasesSchema,
      intent_categories: namesSchema,
      emotion_tiers: z.array(z.int().min(0).max(3)).default([]),
      states: namesSchema,
    })
    .prefault({}),
  action: z
    .object({
      instruction: text(LIMITS.instruction).default(""),
      add_tools: namesSchema,
      remove_tools: namesSchema,
      turn_policy_overrides: turnPolicySchema,
    })
    .prefault({}),
});

export function isPlatformBehavior(value: unknown): boolean {
  return isRecord(fieldOf(value, "trigger")) || hasAny(fieldOf(value, "action"), "turn_policy_overrides");
}

function toEntry(source: z.infer<typeof platformBehaviorSchema>, notes: Notes): object {
  const { enabled, priority, trigger, action, ...fields } = source;
  const { turn_policy_overrides, ...actions } = action;
  const rules = [
    { on: "state", values: trigger.states },
    { on: "intent", values: trigger.intent_categories },
    { on: "emotion", values: trigger.emotion_tiers.map((tier) => EMOTION_TIERS[tier]) },
  ].filter(({ values }) => values.length > 0);
  if (trigger.keywords.length > 0) {
    notes.changed(
      "trigger.keywords",
      "match as whole words, in any case. Add triggers to match by meaning too.",
    );
  }
  if (rules.length > 0) {
    notes.changed(
      "trigger",
      "gives states, intents or emotion tiers, which become conditions that must all hold.",
    );
  }
  if (trigger.emotion_tiers.length > 0) {
    notes.changed(
      "trigger.emotion_tiers",
      `0 to 3 become ${EMOTION_TIERS.join(", ")}. The service needs tiers with these names.`,
    );
  }
  return {
    ...fields,
    is_active: enabled,
    keywords: trigger.keywords.length > 0 ? [{ words: trigger.keywords }] : [],
    conditions: { rules },
    action: { ...actions, turn_policy: toTurnPolicy(turn_policy_overrides) },
    tags: { priority: priorityFrom(priority, 0, notes) },
  };
}

export function readPlatformBehaviors(records: readonly Document[], isOn: boolean, report: Report): void {
  for (const record of records) {
    report.translateBehavior(platformBehaviorSchema, record, (source, notes) =>
      toEntry({ ...source, enabled: source.enabled && isOn }, notes),
    );
  }
}
