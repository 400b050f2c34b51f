import { z } from "zod";
import { idSchema } from "./fields";

/** One unbroken run of turns on which a behavior applied. */
export const activationSchema = z.object({
  behavior_id: idSchema,
  first_turn: z.int().min(1),
  last_turn: z.int().min(1),
  /** A critical override that has not been ended. */
  held: z.boolean().default(false),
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
});
export type Continuity = z.infer<typeof continuitySchema>;
