import { z } from "zod";
import { sensitiveCategoriesSchema } from "./conduct";
import { noteSchema } from "./fields";

const REVERSIBILITIES = ["read_only", "reversible", "irreversible"] as const;

export const toolSchema = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, "takes up to 64 letters, digits, - and _"),
  description: noteSchema,
  /** False for a tool that the agent gets only from a state or a behavior. */
  offered_by_default: z.boolean().default(true),
  /** No behavior removes a locked tool. */
  locked: z.boolean().default(false),
  reversibility: z.enum(REVERSIBILITIES).default("reversible"),
  sensitive_categories: sensitiveCategoriesSchema,
  /** Withheld from the agent until the user has said yes. */
  needs_confirmation: z.boolean().default(false),
  /** What a call returns in a simulation. */
  sample_result: noteSchema,
});
export type Tool = z.infer<typeof toolSchema>;

export function isDestructive({ reversibility, sensitive_categories }: Tool): boolean {
  return reversibility === "irreversible" || sensitive_categories.includes("destructive");
}
