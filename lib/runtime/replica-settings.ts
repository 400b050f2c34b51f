import { z } from "zod";
import { readEnvironment, standaloneSettings } from "@/lib/config/environment";
import { isLoopback } from "@/lib/config/loopback";
import { sha256 } from "@/lib/domain/content-hash";
import { fieldProblems, StudioError } from "@/lib/domain/errors";
import type { Settings } from "@/lib/domain/settings";
import { type Endpoint, newWebhookSchema } from "@/lib/domain/webhook";
import { signerSchema } from "@/lib/formats/signers";

const listSchema = z
  .string()
  .default("")
  .transform((list) => list.split(/[\s,]+/).filter(Boolean));

const webhookSecretSchema = z
  .string()
  .trim()
  .refine((secret) => {
    const key = secret.replace(/^whsec_/, "");
    return key.length >= 32 && z.base64().safeParse(key).success;
  }, "must be whsec_ and 24 or more random bytes in base64, as from: openssl rand -base64 32");

const REDIS_RULE =
  "must be an address such as redis://:PASSWORD@HOST:6379/0, with the password percent-encoded";

/** A query would set the client's options, on which the handling of an outage rests. */
const redisUrlSchema = z
  .url({ error: REDIS_RULE, abort: true })
  .regex(/^rediss?:\/\/([^/?#%]|%[\da-f]{2})+(\/\d*)?$/i, REDIS_RULE);

const variablesSchema = z.object({
  STUDIO_API_KEYS: listSchema,
  STUDIO_BUNDLE_KEY: listSchema.pipe(z.array(signerSchema)),
  STUDIO_FROM_KEY: z.string().trim().optional(),
  STUDIO_CONTINUITY_SECRET: z.string().optional(),
  STUDIO_REDIS_URL: redisUrlSchema.optional(),
  STUDIO_WEBHOOK_URL: newWebhookSchema.shape.url.optional(),
  STUDIO_WEBHOOK_SECRET: webhookSecretSchema.optional(),
});
type Variables = z.infer<typeof variablesSchema>;

export interface ReplicaSettings {
  host: string;
  port: number;
  /** Only this machine can reach it. Otherwise neither `callerKeys` nor `signers` is empty. */
  isLocal: boolean;
  callerKeys: string[];
  signers: string[];
  studioKey: string;
  metricsKey: string | undefined;
  /** Undefined if the replica has to make its own. */
  secret: string | undefined;
  /** With it, there is a `secret`. */
  redisUrl: string | undefined;
  webhook: Endpoint | undefined;
  retentionDays: number;
  models: Settings;
}

function expectClosedToStrangers(given: Variables, address: string): void {
  const { STUDIO_API_KEYS: keys, STUDIO_BUNDLE_KEY: signers, STUDIO_CONTINUITY_SECRET: secret = "" } = given;
  const problems = [
    keys.length === 0 &&
      `Anyone who reaches ${address} could run turns. Set STUDIO_API_KEYS to the keys that callers must send.`,
    signers.length === 0 &&
      `Anyone's bundle could run at ${address}. Set STUDIO_BUNDLE_KEY to the signer on the studio's Connect page.`,
    keys.includes(secret) &&
      "STUDIO_CONTINUITY_SECRET is one of STUDIO_API_KEYS. Set it to what no caller knows.",
  ].filter(Boolean);
  if (problems.length > 0) throw new StudioError("invalid", problems.join(" "));
}

/** Replicas that are set up alike accept each other's continuity, if they share anything that callers lack. */
function sharedSecret(given: Variables, isLocal: boolean): string | undefined {
  const { STUDIO_API_KEYS: keys, STUDIO_FROM_KEY: studioKey, STUDIO_CONTINUITY_SECRET: secret } = given;
  if (secret) return secret;
  if (studioKey && !keys.includes(studioKey)) return sha256(`continuity ${studioKey}`);
  return isLocal ? sha256(`continuity ${keys.toSorted().join(" ")}`) : undefined;
}

function webhookOf({
  STUDIO_WEBHOOK_URL: url,
  STUDIO_WEBHOOK_SECRET: secret,
}: Variables): Endpoint | undefined {
  if (url && secret) return { url, secret };
  if (!url && !secret) return undefined;
  throw new StudioError("invalid", "A webhook needs both STUDIO_WEBHOOK_URL and STUDIO_WEBHOOK_SECRET.");
}

export function readReplicaSettings(
  variables: Record<string, string | undefined> = process.env,
): ReplicaSettings {
  const environment = readEnvironment(variables);
  const set = Object.entries(variables).filter(([, value]) => value?.trim());
  const parsed = variablesSchema.safeParse(Object.fromEntries(set));
  if (!parsed.success) {
    const problems = fieldProblems(parsed.error).map(({ field, message }) => `${field} ${message}.`);
    throw new StudioError("invalid", problems.join(" "));
  }
  const given = parsed.data;
  const isLocal = isLoopback(environment.STUDIO_HOST);
  if (!isLocal) expectClosedToStrangers(given, environment.STUDIO_HOST);
  const secret = sharedSecret(given, isLocal);
  if (given.STUDIO_REDIS_URL && !secret) {
    throw new StudioError(
      "invalid",
      "Replicas sign what they put in Redis. With STUDIO_REDIS_URL, give all the same STUDIO_CONTINUITY_SECRET.",
    );
  }
  return {
    host: environment.STUDIO_HOST,
    port: environment.PORT,
    isLocal,
    callerKeys: given.STUDIO_API_KEYS,
    signers: given.STUDIO_BUNDLE_KEY,
    studioKey: given.STUDIO_FROM_KEY ?? given.STUDIO_API_KEYS[0] ?? "",
    metricsKey: environment.STUDIO_METRICS_KEY,
    secret,
    redisUrl: given.STUDIO_REDIS_URL,
    webhook: webhookOf(given),
    retentionDays: environment.STUDIO_RETENTION_DAYS,
    models: standaloneSettings(environment),
  };
}
