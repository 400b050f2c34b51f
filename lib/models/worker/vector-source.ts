import path from "node:path";
import { cacheFolder } from "@/lib/config/paths";
import { fingerprintOf, PROBE_TEXT } from "@/lib/domain/embedder-fingerprint";
import { messageOf } from "@/lib/domain/errors";
import type { Embedder, EmbedderConfig, EmbedderStatus, Outage } from "../embedder";
import { startModelThread } from "./model-thread";
import { ServerEmbedder } from "./server-embedder";
import { VectorFiles } from "./vector-files";
import { Vectors } from "./vectors";

/** Loads the embedder and reports its state. A server that is down at first is taken up once it answers. */
export class VectorSource {
  vectors: Promise<Vectors>;
  private readonly embedder: Embedder;
  private outage: Outage | undefined;

  constructor(
    private readonly config: EmbedderConfig,
    private readonly send: (status: EmbedderStatus) => void,
  ) {
    this.embedder = config.baseUrl
      ? new ServerEmbedder(config, (outage) => this.onOutage(outage))
      : startModelThread(config.model, send);
    this.vectors = this.watched(this.load());
  }

  /** The end of some work does not hide an outage. */
  report(status: EmbedderStatus): void {
    if (!this.outage) this.send(status);
  }

  /** Asks the embedder, whatever is cached, so that a change of model shows. */
  async probe(): Promise<Float32Array> {
    const [vector = new Float32Array()] = await this.embedder.embed([PROBE_TEXT], true);
    return vector;
  }

  async close(): Promise<void> {
    await this.embedder.close?.();
  }

  private onOutage(outage: Outage | undefined): void {
    this.outage = outage;
    if (outage) this.send({ state: "failed", ...outage });
    else this.vectors = this.watched(this.vectors.catch(() => this.load()));
  }

  private watched(vectors: Promise<Vectors>): Promise<Vectors> {
    vectors.then(
      () => this.report({ state: "ready" }),
      (error: unknown) => this.report({ state: "failed", message: messageOf(error) }),
    );
    return vectors;
  }

  private async load(): Promise<Vectors> {
    const { baseUrl = "", model } = this.config;
    const probe = await this.probe();
    const files = new VectorFiles(
      path.join(cacheFolder(), "vectors"),
      `${baseUrl} ${model}`,
      fingerprintOf(probe),
    );
    return new Vectors(this.embedder, files, probe.length);
  }
}
