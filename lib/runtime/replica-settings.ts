import { z } from "zod";
import { readEnvironment, standaloneSettings } from "@/lib/config/environment";
import { isLoopback } from "@/lib/config/loopback";
import { sha256 } from "@/lib/domain/content-hash";
import { fieldProblems, StudioError } from "@/lib/domain/errors";
import type { Settings } from "@/lib/domain/settings";
import { signerSchema } from "./bundle";

const listSchema = z
  .string()
  .default("")
  .transform((list) => list.split(/[\s,]+/).filter(Boolean));

const variablesSchema = z.object({
  STUDIO_API_KEYS: listSchema,
  STUDIO_BUNDLE_KEY: listSchema.pipe(z.array(signerSchema)),
  STUDIO_FROM_KEY: z.string().trim().default(""),
  STUDIO_CONTINUITY_SECRET: z.string().default(""),
});

export interface ReplicaSettings {
  host: string;
  port: number;
  /** Empty only on a loopback address. */
  callerKeys: string[];
  signers: string[];
  studioKey: string;
  secret: string;
  models: Settings;
}

export function readReplicaSettings(variables = process.env): ReplicaSettings {
  const environment = readEnvironment(variables);
  const parsed = variablesSchema.safeParse(variables);
  if (!parsed.success) {
    const problems = fieldProblems(parsed.error).map(({ field, message }) => `${field} ${message}.`);
    throw new StudioError("invalid", problems.join(" "));
  }
  const given = parsed.data;
  const callerKeys = given.STUDIO_API_KEYS;
  if (callerKeys.length === 0 && !isLoopback(environment.STUDIO_HOST)) {
    const message = `Anyone who reaches ${environment.STUDIO_HOST} could run turns. Set STUDIO_API_KEYS to the keys that callers must send.`;
    throw new StudioError("invalid", message);
  }
  return {
    host: environment.STUDIO_HOST,
    port: environment.PORT,
    callerKeys,
    signers: given.STUDIO_BUNDLE_KEY,
    studioKey: given.STUDIO_FROM_KEY || (callerKeys[0] ?? ""),
    // Replicas that take the same keys accept each other's continuity, with nothing more to set.
    secret: given.STUDIO_CONTINUITY_SECRET || sha256(`continuity ${callerKeys.toSorted().join(" ")}`),
    models: standaloneSettings(environment),
  };
}
