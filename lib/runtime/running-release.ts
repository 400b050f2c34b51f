import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import { runTurn } from "@/lib/engine";
import type { Models } from "@/lib/models/models";
import { namedSelector } from "@/lib/models/pinned-models";
import { refuseMissingEmbedder } from "./live-models";
import { expectPinnedEmbedder } from "./pinned-similarity";
import { sidesOf } from "./split";

/** The bundles that a process without a database runs. */
export class RunningRelease {
  services: readonly LiveService[] = [];

  constructor(private readonly models: Models) {}

  /**
   * Embeds all that the services need, then replaces them all in one step. If it throws, nothing has changed.
   * While the embeddings server is down they are taken unprepared, as degraded turns are better than none.
   */
  async swap(next: readonly LiveService[]): Promise<void> {
    for (const live of next) {
      if (next.some((other) => other !== live && other.service.id === live.service.id)) {
        throw new StudioError("invalid", `Two bundles hold the service "${live.service.content.name}".`);
      }
    }
    for (const side of next.flatMap(sidesOf)) {
      refuseMissingEmbedder(this.models, side);
      namedSelector(this.models, side.models);
    }
    this.services = await this.prepared(next).catch((error: unknown) => {
      const status = this.models.similarity.status();
      if (status.state === "failed" && status.cause === "server_down") return next;
      throw error;
    });
  }

  /** A bundle that does not say what its embedder computes is held to the model that it starts on. */
  private async prepared(services: readonly LiveService[]): Promise<LiveService[]> {
    const { similarity } = this.models;
    await similarity.probe();
    const embedding_fingerprint = await similarity.fingerprint();
    for (const { snapshot, service, models } of services.flatMap(sidesOf)) {
      await expectPinnedEmbedder(similarity, models);
      const rehearsal = {
        snapshot,
        serviceId: service.id,
        messages: [{ role: "user", text: "Hello" }],
      } as const;
      await runTurn(rehearsal, { similarity: similarity.bulk, now: () => 0 });
    }
    const pinned = ({ rollout, ...live }: LiveService): LiveService => ({
      ...live,
      models: { embedding_fingerprint, ...live.models },
      ...(rollout && { rollout: { ...rollout, newer: pinned(rollout.newer) } }),
    });
    return services.map(pinned);
  }
}
