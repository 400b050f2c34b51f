import { createHmac, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import type { z } from "zod";
import { messageOf } from "@/lib/domain/errors";
import type { Log } from "@/lib/runtime/telemetry/log";

/** After this long in silence the connection is dropped, and commands fail at once until there is another. */
const SILENCE_MS = 2_000;
const BEAT_MS = 1_000;
const RECONNECT_MS = 500;
const WRITES_AT_ONCE = 200;
const SIGNATURE_LENGTH = 43;

export type Command<Result> = (client: Redis) => Promise<Result>;

/**
 * A replica's line to Redis or Valkey. Nothing waits for a server that is down, and nothing read from it is
 * believed unless a replica with the same secret wrote it in that very place.
 */
export class SharedRedis {
  private readonly client: Redis;
  private readonly stopped = new AbortController();
  private readonly chores: (() => Promise<unknown>)[] = [];
  private state: "new" | "up" | "down" = "new";
  private backAt = Number.NEGATIVE_INFINITY;

  constructor(
    url: string,
    private readonly secret: string,
    private readonly log: Log,
  ) {
    this.client = new Redis(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      autoResendUnfulfilledCommands: false,
      connectTimeout: SILENCE_MS,
      socketTimeout: SILENCE_MS,
      commandTimeout: SILENCE_MS,
      retryStrategy: () => RECONNECT_MS,
      // After a failover, the address leads to the new primary.
      reconnectOnError: ({ message }) => message.startsWith("READONLY"),
    }).on("error", (error) => this.fail(error));
  }

  get isUp(): boolean {
    return this.state === "up";
  }

  /** Infinite if there has been no outage. */
  get msSinceOutage(): number {
    return this.state === "down" ? 0 : performance.now() - this.backAt;
  }

  /** Resolves after one try. It goes on trying by itself. */
  async start(): Promise<void> {
    await Promise.race([this.client.connect().catch(() => undefined), sleep(SILENCE_MS, 0, { ref: false })]);
    await this.beat();
    void this.keepBeating();
  }

  async stop(): Promise<void> {
    await this.beat();
    this.stopped.abort();
    this.client.disconnect();
  }

  /** Undefined if Redis did not do it, as before `start`. It never rejects. */
  async attempt<Result>(command: Command<Result>): Promise<Result | undefined> {
    if (this.client.status === "wait") return undefined;
    return command(this.client).catch((error: unknown) => this.fail(error));
  }

  /** Runs every second while Redis is up. */
  onBeat(chore: () => Promise<unknown>): void {
    this.chores.push(chore);
  }

  /** Gives a function that writes now, or else when Redis is back. The latest `most` writes wait for that. */
  writer(most: number): (command: Command<unknown>) => Promise<void> {
    const waiting = new LRUCache<Command<unknown>, true>({ max: most });
    const write = async (command: Command<unknown>): Promise<void> => {
      if ((await this.attempt(command)) === undefined) waiting.set(command, true);
      else waiting.delete(command);
    };
    this.onBeat(async () => {
      const late = [...waiting.rkeys()];
      while (late.length > 0 && this.isUp) await Promise.all(late.splice(0, WRITES_AT_ONCE).map(write));
    });
    return write;
  }

  /** Stands for the text, and gives nothing away to whoever lacks the secret. */
  keyed(...parts: string[]): string {
    return createHmac("sha256", this.secret)
      .update(JSON.stringify(["redis", ...parts]))
      .digest("base64url");
  }

  sign(place: string, value: unknown): string {
    const json = JSON.stringify(value);
    return this.keyed(place, json) + json;
  }

  /** Undefined for what was altered, moved from another place, or signed with another secret. */
  open<Value>(place: string, signed: string, schema: z.ZodType<Value>): Value | undefined {
    const json = signed.slice(SIGNATURE_LENGTH);
    const given = Buffer.from(signed.slice(0, SIGNATURE_LENGTH));
    const due = Buffer.from(this.keyed(place, json));
    if (given.length !== due.length || !timingSafeEqual(given, due)) return undefined;
    return schema.safeParse(JSON.parse(json)).data;
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stopped;
    while (await sleep(BEAT_MS, true, { signal, ref: false }).catch(() => false)) await this.beat();
  }

  /** A write, since a server that is full or read-only still answers a ping. */
  private async beat(): Promise<void> {
    if (!(await this.attempt((client) => client.set("studio:beat", "", "PX", BEAT_MS)))) return;
    if (this.state === "down") this.backAt = performance.now();
    if (!this.isUp) this.log.info({ event: "redis_ready" }, "Sharing with the other replicas through Redis.");
    this.state = "up";
    await Promise.all(this.chores.map((chore) => chore()));
  }

  private fail(error: unknown): undefined {
    if (this.state === "down" || this.stopped.signal.aborted) return;
    this.state = "down";
    // For a command that finds no connection, the client's words name its own options and no cause.
    const cause = messageOf(error).replace(
      /^$|.*(enableOfflineQueue|maxRetriesPerRequest).*/,
      "no connection",
    );
    const message = `The server at STUDIO_REDIS_URL cannot be used (${cause}). This replica works alone until it can.`;
    this.log.error({ event: "redis_failed" }, message);
  }
}
