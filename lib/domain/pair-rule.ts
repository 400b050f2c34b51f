import { z } from "zod";
import { idSchema, noteSchema } from "./fields";

/** Records which of two behaviors, by id, goes first when both apply. */
export const pairRuleSchema = z.strictObject({
  winner: idSchema,
  loser: idSchema,
  reason: noteSchema,
  is_archived: z.boolean().default(false),
});
export type PairRule = z.infer<typeof pairRuleSchema>;
