import { z } from "zod";
import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { idSchema, phrasesSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import { isOverrideStop, stopFromFlag, stopSchema } from "@/lib/domain/spectrum";

/** A behavior as files write it: our fields, Amigo's `action` fields, and Amigo's top-level shorthand. */
export const behaviorEntrySchema = behaviorSchema
  .extend({
    id: idSchema.optional(),
    stop: stopSchema.optional(),
    action: behaviorSchema.shape.action
      .unwrap()
      .extend({
        type: z.enum(["inject-instruction"]).optional(),
        overrides_instructions: z.boolean().optional(),
      })
      .prefault({}),
    triggers: phrasesSchema,
    instruction: text(LIMITS.instruction).default(""),
    overrides_instructions: z.boolean().optional(),
  })
  .superRefine((entry, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const flag = entry.action.overrides_instructions ?? entry.overrides_instructions;

    if (entry.triggers.length > 0 && entry.conversation_triggers.length > 0) {
      refuse("triggers", "repeats conversation_triggers. Keep one of the two.");
    }
    if (entry.instruction && entry.action.instruction) {
      refuse("instruction", "repeats action.instruction. Keep one of the two.");
    }
    if (entry.overrides_instructions !== undefined && entry.overrides_instructions !== flag) {
      refuse("overrides_instructions", "is at odds with action.overrides_instructions");
    }
    if (entry.stop !== undefined && flag !== undefined && isOverrideStop(entry.stop) !== flag) {
      refuse(
        "stop",
        `is at odds with overrides_instructions: ${flag}. Stops 1 and 2 override; 3 to 5 merge.`,
      );
    }
  });
export type BehaviorEntry = z.infer<typeof behaviorEntrySchema>;

export function toBehavior(entry: BehaviorEntry): Behavior {
  const { id: _id, triggers, instruction, overrides_instructions: shorthandFlag, ...content } = entry;
  const { type: _type, overrides_instructions: flag = shorthandFlag, ...action } = entry.action;
  return {
    ...content,
    conversation_triggers: [...content.conversation_triggers, ...triggers],
    stop: content.stop ?? stopFromFlag(flag ?? false),
    action: { ...action, instruction: action.instruction || instruction },
  };
}
