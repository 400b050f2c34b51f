import { perObject } from "@/lib/domain/cache";
import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import { messageOf } from "@/lib/domain/errors";
import type { PinnedModels } from "@/lib/domain/release";
import type { Similarity } from "@/lib/engine";
import { swappedEmbedder } from "@/lib/models/pinned-models";
import type { SimilarityService } from "@/lib/models/start-similarity";

const PROBE_EVERY_MS = 2_000;

/** A worker has one model for life. */
const fingerprintOf = perObject((service: SimilarityService) => service.fingerprint());
const lastProbe = perObject(() => ({ at: 0 }));

/** Throws `unavailable` unless the embedder computes what the release was tested with. */
export async function expectPinnedEmbedder(service: SimilarityService, pinned: PinnedModels): Promise<void> {
  const { modelId } = service.turns;
  if (modelId !== pinned.embedding) throw swappedEmbedder(pinned, modelId);
  const fingerprint = await fingerprintOf(service);
  if (isSameEmbedder(fingerprint, pinned.embedding_fingerprint ?? fingerprint)) return;
  // No turn reaches the server now, so nothing else would show that the right model is back.
  if (Date.now() - lastProbe(service).at > PROBE_EVERY_MS) {
    lastProbe(service).at = Date.now();
    service.probe().catch(() => undefined);
  }
  throw swappedEmbedder(pinned, modelId);
}

/** To the engine, another model than the pinned one is no embedder at all: its scores would mean nothing. */
export function pinnedSimilarity(
  service: SimilarityService,
  pinned: PinnedModels,
  share: string,
): Similarity {
  return new Proxy(service.live(share), {
    get(lane, name): unknown {
      const member: unknown = Reflect.get(lane, name);
      if (typeof member !== "function") return member;
      return (...given: unknown[]) => expectPinnedEmbedder(service, pinned).then(() => member(...given));
    },
  });
}

/** It never waits for a model that is still loading. */
export async function embedderProblem(
  service: SimilarityService,
  pinned: PinnedModels,
): Promise<string | undefined> {
  const status = service.status();
  if (status.state === "failed") return status.message;
  if (status.state === "loading" || status.state === "downloading") return undefined;
  return expectPinnedEmbedder(service, pinned).then(() => undefined, messageOf);
}
