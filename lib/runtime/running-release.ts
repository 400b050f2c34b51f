import { StudioError } from "@/lib/domain/errors";
import { runTurn } from "@/lib/engine/run-turn";
import { pinnedSelector } from "@/lib/releases/pinned-models";
import type { Models } from "@/lib/studio/models";
import type { LiveService } from "./host";
import { refuseMissingEmbedder } from "./live-models";

/** The bundles that a process without a database runs. */
export class RunningRelease {
  services: readonly LiveService[] = [];

  constructor(private readonly models: Models) {}

  /** Embeds all that the services need, then replaces them all in one step. If it throws, nothing has changed. */
  async swap(next: readonly LiveService[]): Promise<void> {
    for (const live of next) {
      if (next.some((other) => other !== live && other.service.id === live.service.id)) {
        throw new StudioError("invalid", `Two bundles hold the service "${live.service.content.name}".`);
      }
      refuseMissingEmbedder(this.models, live);
      pinnedSelector(this.models, live.models);
    }
    const { similarity } = this.models;
    await similarity.ready();
    for (const { snapshot, service } of next) {
      const rehearsal = {
        snapshot,
        serviceId: service.id,
        messages: [{ role: "user", text: "Hello" }],
      } as const;
      await runTurn(rehearsal, { similarity: similarity.bulk, now: () => 0 });
    }
    this.services = next;
  }
}
