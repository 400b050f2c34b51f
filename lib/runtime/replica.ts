import { dataFolder } from "@/lib/config/paths";
import { messageOf } from "@/lib/domain/errors";
import { createReplicaApp } from "@/lib/http/replica-app";
import { Models } from "@/lib/studio/models";
import { type Log, logTurn, logUndelivered } from "@/lib/telemetry/log";
import { Metrics } from "@/lib/telemetry/metrics";
import { type Bundle, liveServiceOf, unpinnedWarning } from "./bundle";
import { readBundleFile } from "./bundle-file";
import { Follower } from "./follower";
import type { Host } from "./host";
import { replicaHost } from "./replica-host";
import type { ReplicaSettings } from "./replica-settings";
import { RunningRelease } from "./running-release";
import { linkToStudio, type StudioLink } from "./studio-link";
import { createTraffic } from "./traffic";

export interface ReplicaOptions {
  /** Files, one for each service. */
  bundle?: string[];
  /** The studio's address. */
  from?: string;
  /** The address of a studio that hears from a replica of files, and never changes its release. */
  reportTo?: string;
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
    async deliver(raised): Promise<boolean> {
      const isDelivered = await host.deliver(raised);
      if (!isDelivered) logUndelivered(log, raised);
      return isDelivered;
    },
    record(turn): void {
      logTurn(log, turn);
      metrics.count(turn);
      host.record(turn);
    },
  };
}

/** What works, but not as whoever runs it in production would want. */
function warnOfSetup(
  log: Log,
  { signers, callerKeys }: ReplicaSettings,
  [bundle]: Bundle[],
  link: StudioLink | undefined,
): void {
  if (bundle && signers.length === 0) log.warn({ event: "signer_not_pinned" }, unpinnedWarning(bundle));
  if (callerKeys.length === 0) {
    log.warn(
      { event: "no_caller_keys" },
      "STUDIO_API_KEYS is not set, so any program on this machine can call.",
    );
  }
  if (!link) {
    log.warn(
      { event: "no_studio" },
      "Escalations will reach nobody, and are only logged. Add --report-to with the studio's address to deliver them.",
    );
  }
}

/** A replica that does not poll would otherwise find a wrong address or key with its first escalation. */
async function warnIfUnreachable(log: Log, link: StudioLink): Promise<void> {
  await link
    .post("/decisions", { decisions: [], dropped: 0 })
    .catch((error: unknown) => log.warn({ event: "studio_unreachable" }, messageOf(error)));
}

/** Resolves when a release runs, or when neither the studio nor the disk has one yet. A bad file throws. */
export async function startReplica(
  options: ReplicaOptions,
  settings: ReplicaSettings,
  log: Log,
): Promise<Replica> {
  const { signers, callerKeys, secret, port } = settings;
  const bundles = await Promise.all((options.bundle ?? []).map((file) => readBundleFile(file, signers)));
  const studio = options.from ?? options.reportTo;
  const link = studio === undefined ? undefined : linkToStudio(studio, settings.studioKey);
  const models = new Models({ ...settings.models, timeout_seconds: options.timeout });
  const running = new RunningRelease(models);
  const services = (): RunningRelease["services"] => running.services;
  const host = replicaHost({ models, services, secret, link });
  const metrics: Metrics = new Metrics({ services, activeTurns: () => traffic.turns.active });
  const onError = (error: unknown): void => log.error({ event: "turn_failed" }, messageOf(error));
  const traffic = createTraffic(observed(host, log, metrics), onError, options.maxTurns);
  const follower =
    link && options.from !== undefined
      ? new Follower({
          ...{ link, running, signers, port, log },
          folder: dataFolder(),
          pollSeconds: options.poll,
          onPoll: (outcome) => metrics.polls.inc({ outcome }),
        })
      : undefined;

  try {
    await (follower ? follower.start() : running.swap(bundles.map(liveServiceOf)));
  } catch (error) {
    await models.similarity.close();
    throw error;
  }
  warnOfSetup(log, settings, bundles, link);
  if (link && !follower) await warnIfUnreachable(log, link);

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
