import type { Database } from "@/db/database";
import { pastTurnStore } from "@/db/past-turn-store";
import { getRelease } from "@/db/release-store";
import { openRollout } from "@/db/rollout-store";
import { readFirstEmbedder } from "@/db/settings-store";
import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import type { Release } from "@/lib/domain/release";
import { deliverEscalation } from "@/lib/monitoring/escalations/deliver";
import type { Host } from "@/lib/runtime/host";
import { liveModels } from "@/lib/runtime/live-models";
import { observedTraffic } from "@/lib/runtime/observed-traffic";
import { toRecord } from "@/lib/runtime/reporting/to-record";
import type { Studio } from "../studio";
import { continuitySecret } from "./signing-key";

async function servicesIn(database: Database, release: Release): Promise<LiveService[]> {
  const { number, hash } = release;
  const { embedding, embedding_fingerprint } = release.models;
  const pin = embedding_fingerprint ?? (await readFirstEmbedder(database, embedding));
  const models = { ...release.models, ...(pin && { embedding_fingerprint: pin }) };
  return release.services
    .filter(({ content }) => !content.is_archived)
    .map((service) => ({ release: { number, hash }, models, snapshot: release, service }));
}

/** `live` is the highest release. While a rollout is open, each service is its older side, and holds the newer. */
export async function liveServicesOf(
  database: Database,
  live: Release | undefined,
  read = (number: number): Promise<Release> => getRelease(database, number),
): Promise<LiveService[]> {
  if (!live) {
    throw new StudioError("unavailable", "Nothing is published yet, and production runs only releases.");
  }
  const rollout = await openRollout(database);
  if (!rollout) return servicesIn(database, live);
  const split = { number: rollout.number, share: rollout.share, audience: rollout.audience };
  const newest = await servicesIn(database, live);
  return (await servicesIn(database, await read(rollout.older))).map((older) => {
    const newer = newest.find(({ service }) => service.id === older.service.id);
    return { ...older, ...(newer && { rollout: { split, newer } }) };
  });
}

function createHost(studio: Studio): Host {
  let secret: string | undefined;
  return {
    ...liveModels(studio.models),
    services: async () => liveServicesOf(studio.database, await studio.live(), studio.release),
    async secret() {
      secret ??= await continuitySecret(studio.database);
      return secret;
    },
    pastTurns: pastTurnStore(studio.database),
    deliver: (escalation) => deliverEscalation(studio, escalation),
    record: (turn) => studio.recorder.add(toRecord(turn)),
  };
}

export const studioHost = perObject(createHost);
export const studioTraffic = perObject((studio: Studio) => observedTraffic(studioHost(studio), studio.log));
