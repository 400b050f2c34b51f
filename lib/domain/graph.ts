import { z } from "zod";
import { linesSchema, namedListSchema, nameSchema, namesSchema, noteSchema, text } from "./fields";
import { LIMITS } from "./limits";
import { turnPolicySchema } from "./turn-policy";

export const stateSchema = z.strictObject({
  name: nameSchema,
  objective: noteSchema,
  /** These count as in-state navigation guidelines, which an override can displace. */
  guidelines: linesSchema,
  /** Offered in this state, beside the tools that are offered by default. */
  tools: namesSchema,
  turn_policy: turnPolicySchema.prefault({}),
  exits: z
    .array(z.strictObject({ to: nameSchema, condition: noteSchema }))
    .max(LIMITS.linesPerList)
    .default([]),
});
export type State = z.infer<typeof stateSchema>;

export const graphSchema = z.strictObject({
  name: text(LIMITS.name).default(""),
  description: noteSchema,
  /** A conversation begins in the first. */
  states: namedListSchema(stateSchema),
});
export type Graph = z.infer<typeof graphSchema>;
