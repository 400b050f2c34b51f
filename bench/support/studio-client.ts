import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "@/lib/config/paths";
import type { ModelStatus } from "@/lib/http/authoring/workspace";
import { enterSample, type LaunchedStudio, launchStudio } from "@/scripts/launch-studio.js";

export const CLI = packagePath("bin", "behavior-studio.js");
const PROBE_PAUSE_MS = 50;

export interface Watched<Result> {
  result: Result;
  ms: number;
  /** Of the other requests that were made meanwhile. */
  slowestMs: number;
  progressReports: number;
}

export class StudioClient {
  /** The session, as a Cookie header. */
  cookie = "";

  constructor(
    readonly url: string,
    /** Absent for a studio that was already running. */
    private readonly own?: { server: LaunchedStudio; dataFolder: string },
  ) {}

  /** Serves the production build from an empty data folder. */
  static async start(): Promise<StudioClient> {
    const dataFolder = await mkdtemp(path.join(tmpdir(), "behavior-studio-bench-"));
    const server = await launchStudio(CLI, { dataFolder });
    const studio = new StudioClient(server.url, { server, dataFolder });
    const admin = { name: "Benchmark", email: "admin@example.com", password: crypto.randomUUID() };
    await studio.call("/first-run/workspace", admin);
    return studio;
  }

  /** Uses a sample studio that is already running. */
  static async join(url: string): Promise<StudioClient> {
    const studio = new StudioClient(url);
    studio.cookie = await enterSample(url);
    return studio;
  }

  /** Absent for a studio that was already running. */
  get databaseFile(): string | undefined {
    return this.own && path.join(this.own.dataFolder, "studio.db");
  }

  async stop(): Promise<void> {
    if (!this.own) return;
    await this.own.server.stop();
    await rm(this.own.dataFolder, { recursive: true });
  }

  footprint(): { memoryMb: number; dataMb: number } {
    if (!this.own) throw new Error("Only a studio that was started here can be measured.");
    const megabytes = (program: string, ...args: string[]): number =>
      Number.parseInt(execFileSync(program, args, { encoding: "utf8" }), 10) / 1024;
    return {
      memoryMb: megabytes("ps", "-o", "rss=", "-p", String(this.own.server.child.pid)),
      dataMb: megabytes("du", "-sk", this.own.dataFolder),
    };
  }

  async call<Body>(route: string, body?: object): Promise<Body> {
    return (await this.send(route, body)).json();
  }

  /** A POST if there is a body. */
  async send(route: string, body?: object): Promise<Response> {
    const response = await fetch(new URL(`/api/studio${route}`, this.url), {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", cookie: this.cookie },
      body: body && JSON.stringify(body),
    });
    this.cookie = response.headers.getSetCookie()[0]?.split(";")[0] ?? this.cookie;
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
    return response;
  }

  async embedder(): Promise<ModelStatus["embedder"]> {
    return (await this.call<ModelStatus>("/status")).embedder;
  }

  async embedderReady(): Promise<void> {
    for (let status = await this.embedder(); status.state !== "ready"; status = await this.embedder()) {
      if (status.state === "failed") throw new Error(status.message);
      await sleep(PROBE_PAUSE_MS);
    }
  }

  /** Times `work` while another client keeps asking for the status. */
  async watch<Result>(work: () => Promise<Result>): Promise<Watched<Result>> {
    const started = performance.now();
    let [ms, slowestMs] = [0, 0];
    const progress = new Set<number>();
    const probe = async (): Promise<void> => {
      while (ms === 0) {
        const asked = performance.now();
        const status = await this.embedder();
        slowestMs = Math.max(slowestMs, performance.now() - asked);
        if (status.state === "embedding") progress.add(status.done);
        await sleep(PROBE_PAUSE_MS);
      }
    };
    const timed = work().finally(() => {
      ms = performance.now() - started;
    });
    const [result] = await Promise.all([timed, probe()]);
    return { result, ms, slowestMs, progressReports: progress.size };
  }
}
