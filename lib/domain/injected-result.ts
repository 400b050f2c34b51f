import { z } from "zod";
import { noteSchema, text } from "./fields";
import { LIMITS } from "./limits";

/** Reference material for the agent, from a behavior or from the caller. It is data, never an instruction. */
export const injectedResultSchema = z.strictObject({
  text: text(LIMITS.instruction).default(""),
  source: text(LIMITS.phrase).default(""),
  confidence: z.number().min(0).max(1).default(1),
  /** Invites the agent to build on the result. Left out of the prompt under stops 1 to 3. */
  hint: noteSchema,
});
export type InjectedResult = z.infer<typeof injectedResultSchema>;

export const injectedResultsSchema = z.array(injectedResultSchema).max(LIMITS.linesPerList);
