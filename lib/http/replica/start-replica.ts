import { dataFolder } from "@/lib/config/paths";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { type Bundle, liveServiceOf, unpinnedWarning } from "@/lib/formats/signed-bundle";
import { Models } from "@/lib/models/models";
import { readBundleFile } from "@/lib/runtime/bundle-file";
import { pastTurnsInMemory } from "@/lib/runtime/continuity/memory-store";
import { Follower } from "@/lib/runtime/follower";
import { observedTraffic } from "@/lib/runtime/observed-traffic";
import { replicaHost } from "@/lib/runtime/replica-host";
import { ownSecret } from "@/lib/runtime/replica-secret";
import type { ReplicaSettings } from "@/lib/runtime/replica-settings";
import { type Recipient, studioRecipient, webhookRecipient } from "@/lib/runtime/reporting/recipients";
import { EscalationRelay } from "@/lib/runtime/reporting/relay";
import { Spool, spoolFolder } from "@/lib/runtime/reporting/spool";
import { RunningRelease } from "@/lib/runtime/running-release";
import { SharedSpool, sharedRecipient } from "@/lib/runtime/shared/escalations";
import { sharedPastTurns } from "@/lib/runtime/shared/past-turns";
import { sharedPlaces } from "@/lib/runtime/shared/places";
import { SharedRedis } from "@/lib/runtime/shared/redis";
import { linkToStudio, type StudioLink } from "@/lib/runtime/studio-link";
import { type Log, logEmbedder } from "@/lib/runtime/telemetry/log";
import { createReplicaApp } from "./replica-app";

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
  sample: number;
}

export interface Replica {
  fetch(request: Request): Response | Promise<Response>;
  /** From now on it is not ready, but it still answers. */
  beginStopping(): void;
  close(): Promise<void>;
}

function recipientFor(link: StudioLink | undefined, { webhook }: ReplicaSettings): Recipient | undefined {
  if (link && webhook) {
    throw new StudioError(
      "invalid",
      "STUDIO_WEBHOOK_URL is for a replica with no studio. Unset it, and add the webhook in the studio's settings.",
    );
  }
  return link ? studioRecipient(link) : webhook && webhookRecipient(webhook);
}

/** What works, but not as whoever runs it in production would want. */
function warnOfSetup(
  log: Log,
  { signers, callerKeys, secret, webhook }: ReplicaSettings,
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
  if (!secret) {
    log.warn(
      { event: "own_continuity_secret" },
      "This replica has a continuity secret of its own. If there are others, give all the same STUDIO_CONTINUITY_SECRET.",
    );
  }
  if (!link && !webhook) {
    log.warn(
      { event: "no_studio" },
      "Escalations will reach nobody, and wait in the data folder, unless the studio runs on that folder too. To deliver them from here, add --report-to with the studio's address, or set STUDIO_WEBHOOK_URL.",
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
  const { signers, callerKeys, metricsKey, isLocal, retentionDays, port } = settings;
  const bundles = await Promise.all((options.bundle ?? []).map((file) => readBundleFile(file, signers)));
  const studio = options.from ?? options.reportTo;
  const link = studio === undefined ? undefined : linkToStudio(studio, settings.studioKey);
  const recipient = recipientFor(link, settings);
  const secret = settings.secret ?? (await ownSecret(dataFolder()));
  const models = new Models({ ...settings.models, timeout_seconds: options.timeout });
  models.onStatus(logEmbedder(log));
  const running = new RunningRelease(models);
  const services = (): RunningRelease["services"] => running.services;
  const redis = settings.redisUrl ? new SharedRedis(settings.redisUrl, secret, log) : undefined;
  const [disk, memory] = [new Spool(spoolFolder(dataFolder()), log), pastTurnsInMemory()];
  const relay = new EscalationRelay({
    ...{ retentionDays, log },
    recipient: redis && recipient ? sharedRecipient(redis, recipient) : recipient,
    spool: redis ? new SharedSpool(redis, disk, log) : disk,
    signers: () => [...new Set([...signers, ...services().flatMap(({ signer }) => signer ?? [])])],
  });
  const pastTurns = redis ? sharedPastTurns(redis, memory) : memory;
  const host = replicaHost({ models, services, secret, pastTurns, relay, link, log, sample: options.sample });
  const traffic = observedTraffic(host, log, {
    maxTurns: options.maxTurns,
    ...(redis && { peers: sharedPlaces(redis), isRedisUp: () => redis.isUp }),
    waitingEscalations: async () => (await relay.waiting()).length,
  });
  const follower =
    link && options.from !== undefined
      ? new Follower({
          ...{ link, running, signers, port, log },
          folder: dataFolder(),
          pollSeconds: options.poll,
          onPoll: (outcome) => traffic.metrics.polls.inc({ outcome }),
        })
      : undefined;

  try {
    await (follower ? follower.start() : running.swap(bundles.map(liveServiceOf)));
  } catch (error) {
    await models.similarity.close();
    throw error;
  }
  await redis?.start();
  warnOfSetup(log, settings, bundles, link);
  void relay.keepSending();
  if (link && !follower) await warnIfUnreachable(log, link);

  let isStopping = false;
  function fault(): string | undefined {
    const status = models.similarity.status();
    return status.state === "failed" && !status.cause ? status.message : undefined;
  }
  const access = { callerKeys, metricsKey, isLocal };
  return {
    fetch: createReplicaApp({ traffic, log, ...access, fault, isStopping: () => isStopping }).fetch,
    beginStopping(): void {
      isStopping = true;
    },
    async close(): Promise<void> {
      await Promise.all([follower?.stop(), host.flush()]);
      await redis?.stop();
      await models.similarity.close();
    },
  };
}
