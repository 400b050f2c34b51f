import { z } from "zod";
import { idSchema, lineSchema, nameSchema } from "./fields";
import { LIMITS } from "./limits";

/** A recorded acceptance of an advisory finding. Withdrawing one archives it. */
export const waiverSchema = z.strictObject({
  check: nameSchema,
  /** The ids of all the behaviors that the finding names, in any order. */
  behaviors: z.array(idSchema).min(1, "cannot be empty").max(LIMITS.linesPerList),
  reason: lineSchema,
  /** Of what the finding rests on: the waiver lapses when that changes. With null it always holds. */
  fingerprint: nameSchema.nullable().default(null),
  is_archived: z.boolean().default(false),
});
export type Waiver = z.infer<typeof waiverSchema>;

/** These findings send a merge to review, so waiving one would let an author step around it. */
const REVIEWER_ONLY_CHECKS = ["resembles-safeguard", "claims-precedence"] as const;

export function needsReviewerToWaive(check: string): boolean {
  return REVIEWER_ONLY_CHECKS.some((id) => id === check);
}
