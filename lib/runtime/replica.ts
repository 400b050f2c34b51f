import { dataFolder } from "@/lib/config/paths";
import { messageOf } from "@/lib/domain/errors";
import { createReplicaApp } from "@/lib/http/replica-app";
import { Models } from "@/lib/studio/models";
import { type Log, logTurn } from "@/lib/telemetry/log";
import { Metrics } from "@/lib/telemetry/metrics";
import { liveServiceOf, unpinnedWarning } from "./bundle";
import { readBundleFile } from "./bundle-file";
import { Follower } from "./follower";
import type { Host } from "./host";
import { replicaHost } from "./replica-host";
import type { ReplicaSettings } from "./replica-settings";
import { RunningRelease } from "./running-release";
import { linkToStudio } from "./studio-link";
import { createTraffic } from "./traffic";

export interface ReplicaOptions {
  /** Files, one for each service. */
  bundle?: string[];
  /** The studio's address. */
  from?: string;
  poll: number;
  timeout: number;
  maxTurns: number;
}

export interface Replica {
  fetch(request: Request): Response | Promise<Response>;
  /** From now on it is not ready, but it still answers. */
  beginStopping(): void;
  close(): Promise<void>;
}

function observed(host: Host, log: Log, metrics: Metrics): Host {
  return {
    ...host,
    record(turn): void {
      logTurn(log, turn);
      metrics.count(turn);
      host.record(turn);
    },
  };
}

/** Resolves when a release runs, or when neither the studio nor the disk has one yet. A bad file throws. */
export async function startReplica(
  options: ReplicaOptions,
  settings: ReplicaSettings,
  log: Log,
): Promise<Replica> {
  const { signers, callerKeys, secret, port } = settings;
  const bundles = await Promise.all((options.bundle ?? []).map((file) => readBundleFile(file, signers)));
  const link = options.from === undefined ? undefined : linkToStudio(options.from, settings.studioKey);
  const models = new Models({ ...settings.models, timeout_seconds: options.timeout });
  const running = new RunningRelease(models);
  const services = (): RunningRelease["services"] => running.services;
  const host = replicaHost({ models, services, secret, link });
  const metrics: Metrics = new Metrics({ services, activeTurns: () => traffic.turns.active });
  const onError = (error: unknown): void => log.error({ event: "turn_failed" }, messageOf(error));
  const traffic = createTraffic(observed(host, log, metrics), onError, options.maxTurns);
  const follower =
    link &&
    new Follower({
      ...{ link, running, signers, port, log },
      folder: dataFolder(),
      pollSeconds: options.poll,
      onPoll: (outcome) => metrics.polls.inc({ outcome }),
    });

  try {
    await (follower ? follower.start() : running.swap(bundles.map(liveServiceOf)));
  } catch (error) {
    await models.similarity.close();
    throw error;
  }
  if (bundles[0] && signers.length === 0)
    log.warn({ event: "signer_not_pinned" }, unpinnedWarning(bundles[0]));
  if (callerKeys.length === 0) {
    log.warn(
      { event: "no_caller_keys" },
      "STUDIO_API_KEYS is not set, so any program on this machine can call.",
    );
  }

  let isStopping = false;
  function fault(): string | undefined {
    const status = models.similarity.status();
    return status.state === "failed" ? status.message : undefined;
  }
  return {
    fetch: createReplicaApp({ traffic, metrics, callerKeys, fault, isStopping: () => isStopping }).fetch,
    beginStopping(): void {
      isStopping = true;
    },
    async close(): Promise<void> {
      await Promise.all([follower?.stop(), host.flush()]);
      await models.similarity.close();
    },
  };
}
