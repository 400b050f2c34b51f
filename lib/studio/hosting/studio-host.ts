import type { Database } from "@/db/database";
import { pastTurnStore } from "@/db/past-turn-store";
import { readFirstEmbedder } from "@/db/settings-store";
import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import type { Release } from "@/lib/domain/release";
import { deliverEscalation } from "@/lib/monitoring/escalations/deliver";
import type { Host } from "@/lib/runtime/host";
import { liveModels } from "@/lib/runtime/live-models";
import { toRecord } from "@/lib/runtime/reporting/to-record";
import type { Studio } from "@/lib/workspace/studio";
import { continuitySecret } from "./signing-key";

export async function liveServicesOf(
  database: Database,
  release: Release | undefined,
): Promise<LiveService[]> {
  if (!release) {
    throw new StudioError("unavailable", "Nothing is published yet, and production runs only releases.");
  }
  const { number, hash } = release;
  const { embedding, embedding_fingerprint } = release.models;
  const pin = embedding_fingerprint ?? (await readFirstEmbedder(database, embedding));
  const models = { ...release.models, ...(pin && { embedding_fingerprint: pin }) };
  return release.services
    .filter(({ content }) => !content.is_archived)
    .map((service) => ({ release: { number, hash }, models, snapshot: release, service }));
}

function createHost(studio: Studio): Host {
  let secret: string | undefined;
  return {
    ...liveModels(studio.models),
    services: async () => liveServicesOf(studio.database, await studio.live()),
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
