import { LRUCache } from "lru-cache";
import { z } from "zod";
import { perObject } from "@/lib/domain/cache";
import { nameSchema, text } from "@/lib/domain/fields";

export const replicaReportSchema = z.object({
  /** New each time a replica starts. */
  id: nameSchema,
  name: nameSchema,
  version: nameSchema,
  poll_seconds: z.number().positive().max(86_400),
  /** What it runs now. */
  release: z.object({ number: z.int().min(1), hash: nameSchema }).nullable(),
  /** Who signed that. It is sent its release again when the key has been replaced. */
  signer: nameSchema.optional(),
  /** Why it did not take the last release that it was offered. */
  problem: text(2_000).nullable(),
  /** Its last report. */
  stopping: z.boolean().default(false),
});
export type ReplicaReport = z.infer<typeof replicaReportSchema>;

export const pollAnswerSchema = z.object({
  /** One for each live service, all of one release. Null when the replica has that release, or there is none. */
  bundles: z.array(z.record(z.string(), z.unknown())).nullable(),
});

export interface SeenReplica extends ReplicaReport {
  seen_at: string;
}

const MOST_REPLICAS = 1_000;
const FORGOTTEN_AFTER_MS = 60 * 60 * 1000;

/** Kept in memory: after a restart of the studio, each replica's next poll fills it again. */
export const replicasOf = perObject(
  () => new LRUCache<string, SeenReplica>({ max: MOST_REPLICAS, ttl: FORGOTTEN_AFTER_MS }),
);
