import { z } from "zod";
import { idSchema, nameSchema } from "./fields";

/** One unbroken run of turns on which a behavior applied. */
const activationSchema = z.object({
  behavior_id: idSchema,
  first_turn: z.int().min(1),
  last_turn: z.int().min(1),
  /** A critical override that has not been ended. */
  held: z.boolean().default(false),
  /** Its exit was met. It is remembered only for its cooldown. */
  ended: z.boolean().default(false),
  /** The last turn asked the user to confirm that it can end. */
  confirming_exit: z.boolean().default(false),
  /** The override that shut it out on the same evidence, and with which it ends. */
  ends_with: idSchema.optional(),
});
export type Activation = z.infer<typeof activationSchema>;

/** All that the engine carries from one turn to the next. Callers store it and hand it back. */
export const continuitySchema = z.object({
  /** User turns run so far. */
  turn: z.int().min(0).default(0),
  /** The latest activation of each behavior that still matters. */
  activations: z.array(activationSchema).default([]),
  /** The override that led the last turn. */
  override_id: idSchema.nullable().default(null),
  /** Ids of those that the last turn was unsure of. */
  unsure: z.array(idSchema).default([]),
  state: nameSchema.nullable().default(null),
  /** Turns in a row on which only the agent's own words selected something. */
  chained_turns: z.int().min(0).default(0),
  /** Tools that the last turn withheld until the user confirms. */
  awaiting_tools: z.array(nameSchema).default([]),
  /** Tools whose confirmation lasts for the conversation. */
  confirmed_tools: z.array(nameSchema).default([]),
  /** Ids of the behaviors that have applied, among those that a condition asks about. */
  applied: z.array(idSchema).optional(),
  /** Ids of the behaviors whose escalation condition has called a person. Null stands for the service's. */
  escalated: z.array(idSchema.nullable()).optional(),
});
export type Continuity = z.infer<typeof continuitySchema>;
