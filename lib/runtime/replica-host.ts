import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import type { PastTurnStore } from "@/lib/domain/past-turn";
import type { Models } from "@/lib/models/models";
import { overrideTurnsAtStudio } from "./continuity/override-turns";
import type { Host } from "./host";
import { liveModels } from "./live-models";
import { RecordQueue } from "./reporting/record-queue";
import type { EscalationRelay } from "./reporting/relay";
import { sampled } from "./reporting/sample";
import type { StudioLink } from "./studio-link";
import type { Log } from "./telemetry/log";

export interface ReplicaParts {
  models: Models;
  /** Empty until a release has loaded. */
  services: () => readonly LiveService[];
  secret: string;
  pastTurns: PastTurnStore;
  relay: EscalationRelay;
  /** Ordinary turns are reported for one conversation in so many. */
  sample: number;
  /** Absent when the replica has no studio to report to. */
  link: StudioLink | undefined;
  log: Log;
}

export interface ReplicaHost extends Host {
  /** Called once, after the last request of a graceful stop, to send what is still waiting. */
  flush(): Promise<void>;
}

export function replicaHost(parts: ReplicaParts): ReplicaHost {
  const { link, relay } = parts;
  const queue =
    link && new RecordQueue((decisions, dropped) => link.post("/decisions", { decisions, dropped }));
  return {
    ...liveModels(parts.models),
    async services() {
      const services = parts.services();
      if (services.length === 0) throw new StudioError("unavailable", "This replica has no release yet.");
      return services;
    },
    secret: async () => parts.secret,
    pastTurns: parts.pastTurns,
    overrideTurns: link && overrideTurnsAtStudio(link, parts.log),
    deliver: (escalation, { signer = "", service }) =>
      relay.deliver(escalation, { signer, keepsText: service.content.live.keep_text }),
    record(turn) {
      const record = queue && sampled(turn, parts.sample);
      if (record) queue.add(record);
    },
    async flush() {
      await Promise.all([relay.stop(), queue?.flush()]);
    },
  };
}
