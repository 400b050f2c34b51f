import { LRUCache } from "lru-cache";
import { z } from "zod";
import { perObject } from "@/lib/domain/cache";
import { nameSchema, text } from "@/lib/domain/fields";
import type { LiveService } from "@/lib/domain/live-service";
import { shareSchema } from "@/lib/domain/rollout";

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
  /** The split that it runs, beside `release`. Absent if its version cannot split, and so runs the older side alone. */
  rollout: z.object({ newer: z.int().min(1), share: shareSchema }).nullish(),
  /** Why it did not take the last release that it was offered. */
  problem: text(2_000).nullable(),
  /** Its last report. */
  stopping: z.boolean().default(false),
});
export type ReplicaReport = z.infer<typeof replicaReportSchema>;

/** What a replica that runs these services reports of them. */
export function reportOn([live]: readonly LiveService[]): Pick<ReplicaReport, "release" | "rollout"> {
  const rollout = live?.rollout && {
    newer: live.rollout.newer.release.number,
    share: live.rollout.split.share,
  };
  return { release: live?.release ?? null, rollout: rollout ?? null };
}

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
