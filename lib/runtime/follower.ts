import { mkdir, readFile } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { sha256 } from "@/lib/domain/content-hash";
import { messageOf } from "@/lib/domain/errors";
import { liveServiceOf, unpinnedWarning, verifyBundle } from "@/lib/formats/signed-bundle";
import { lineageOf } from "@/lib/formats/signers";
import manifest from "@/package.json";
import { pollAnswerSchema, type ReplicaReport, reportOn } from "./replica-registry";
import type { RunningRelease } from "./running-release";
import type { StudioLink } from "./studio-link";
import type { Log } from "./telemetry/log";

const FAREWELL_MS = 2_000;
const LONGEST_PROBLEM = 2_000;

export interface Following {
  link: StudioLink;
  running: RunningRelease;
  signers: readonly string[];
  /** Where the last good release is kept. */
  folder: string;
  pollSeconds: number;
  port: number;
  log: Log;
  onPoll: (outcome: "unchanged" | "swapped" | "refused" | "failed") => void;
}

/** Keeps a replica on the studio's live release, and on the last good one when that cannot be had. */
export class Follower {
  private readonly id = crypto.randomUUID();
  private readonly stopped = new AbortController();
  private readonly file: string;
  private problem: string | null = null;
  private lastWarning = "";
  /** The key that signed what runs, then those that it replaced. */
  private lineage: string[] = [];

  constructor(private readonly parts: Following) {
    this.file = path.join(parts.folder, `last-release-${sha256(parts.link.url).slice(0, 12)}.json`);
  }

  /** The studio is asked first, so that a restart does not bring back what has been withdrawn since. */
  async start(): Promise<void> {
    await this.poll();
    if (this.parts.running.services.length === 0) await this.restore();
    void this.keepPolling();
  }

  async stop(): Promise<void> {
    this.stopped.abort();
    await this.parts.link.post("/poll", this.report(), FAREWELL_MS).catch(() => undefined);
  }

  private async keepPolling(): Promise<void> {
    const { signal } = this.stopped;
    while (await sleep(this.parts.pollSeconds * 1000, true, { signal }).catch(() => false)) await this.poll();
  }

  private report(): ReplicaReport {
    const { running, pollSeconds, port } = this.parts;
    return {
      id: this.id,
      name: port === 0 ? hostname() : `${hostname()}:${port}`,
      version: manifest.version,
      poll_seconds: pollSeconds,
      ...reportOn(running.services),
      signer: this.lineage[0],
      problem: this.problem,
      stopping: this.stopped.signal.aborted,
    };
  }

  private async poll(): Promise<void> {
    const { link, onPoll } = this.parts;
    try {
      const { bundles } = pollAnswerSchema.parse(await link.post("/poll", this.report()));
      if (bundles) return onPoll((await this.take(bundles)) ? "swapped" : "refused");
      this.problem = null;
      this.lastWarning = "";
      onPoll("unchanged");
    } catch (error) {
      this.warn("poll_failed", error);
      onPoll("failed");
    }
  }

  private async take(bundles: readonly unknown[]): Promise<boolean> {
    try {
      await this.run(bundles, "The studio's bundle");
    } catch (error) {
      this.problem = messageOf(error).slice(0, LONGEST_PROBLEM);
      this.warn("release_refused", error);
      return false;
    }
    this.problem = null;
    await mkdir(this.parts.folder, { recursive: true, mode: 0o700 })
      .then(() => writeFileAtomic(this.file, JSON.stringify(bundles), { mode: 0o600 }))
      .catch((error: unknown) => this.warn("release_not_saved", error));
    return true;
  }

  private async restore(): Promise<void> {
    const saved = await readFile(this.file, "utf8").catch(() => undefined);
    try {
      if (saved) await this.run(z.array(z.unknown()).parse(JSON.parse(saved)), this.file);
    } catch (error) {
      this.warn("saved_release_refused", error);
    }
  }

  private async run(given: readonly unknown[], place: string): Promise<void> {
    const { running, signers, log } = this.parts;
    // A key that has been replaced may have leaked, so its pin passes to its successor.
    const [latest, ...former] = this.lineage;
    const accepted = signers.map((pinned) => (latest && former.includes(pinned) ? latest : pinned));
    const bundles = given.map((bundle) => verifyBundle(bundle, place, accepted));
    await running.swap(bundles.map(liveServiceOf));
    const [first] = bundles;
    if (first) this.lineage = lineageOf(first.signature);
    if (first && signers.length === 0) log.warn({ event: "signer_not_pinned" }, unpinnedWarning(first));
    const rollout = reportOn(running.services).rollout ?? undefined;
    if (first) log.info({ event: "release", release: first.release.number, rollout }, "Running a release.");
  }

  /** Once for an outage, not once for each poll of it. */
  private warn(event: string, error: unknown): void {
    const message = messageOf(error);
    if (message !== this.lastWarning) this.parts.log.warn({ event }, message);
    this.lastWarning = message;
  }
}
