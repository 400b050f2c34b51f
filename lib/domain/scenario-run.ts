import { z } from "zod";
import { idSchema } from "./fields";
import type { SuiteReport, Tally } from "./scenario-result";

/** What a run in the studio covers. */
export const suiteSchema = z.object({
  scope: z.enum(["all", "safety"]).default("all"),
  /** Null for every service. */
  service_id: idSchema.nullable().default(null),
  /** False leaves a connected chat model out: nothing is sent to it, and reply checks are skipped. */
  use_chat_model: z.boolean().default(true),
});
export type Suite = z.infer<typeof suiteSchema>;

/** As much of a report as a list of runs needs. */
export interface RunDigest extends Omit<SuiteReport, "results"> {
  /** Each scenario's worst outcome under the selectors. */
  scenarios: { id: string; version: number; outcome: keyof Tally }[];
}
