import { fingerprintOf, isSameEmbedder, PROBE_TEXT } from "@/lib/domain/embedder-fingerprint";
import { messageOf } from "@/lib/domain/errors";
import { askEmbeddingsServer, type RequestLimits } from "../ask-embeddings-server";
import type { Embedder, EmbedderConfig, Outage } from "../embedder";

const BULK: RequestLimits = { timeoutMs: 60_000, maxRetries: 1 };
const TURN: RequestLimits = { timeoutMs: 8_000, maxRetries: 0 };
const PROBE: RequestLimits = { timeoutMs: 4_000, maxRetries: 0 };
const RETRY_MS = 2_000;

/**
 * Every request also holds the probe, so that no vector of another model is ever returned. While the server is down,
 * calls fail at once and only the probe is sent.
 */
export class ServerEmbedder implements Embedder {
  /** With the probe, 32, which is the most that Hugging Face's server takes by default. */
  readonly batchSize = 31;
  readonly isRemote = true;
  private fingerprint: string | undefined;
  private outage: Outage | undefined;
  private checking: Promise<void> | undefined;

  constructor(
    private readonly config: EmbedderConfig,
    private readonly onOutage: (outage: Outage | undefined) => void,
  ) {}

  /** One text that the server refuses, or one lost request, is no outage: the probe decides. */
  async embed(texts: readonly string[], isUrgent: boolean): Promise<Float32Array[]> {
    const attempt = async (): Promise<Float32Array[]> => {
      if (this.outage) throw new Error(this.outage.message);
      return this.ask(texts, isUrgent ? TURN : BULK);
    };
    return attempt().catch(async () => {
      if (!this.outage) await this.check();
      return attempt();
    });
  }

  private check(): Promise<void> {
    this.checking ??= this.ask([], PROBE)
      .then(
        () => this.note(undefined),
        (error: unknown) => this.note({ cause: "server_down", message: messageOf(error) }),
      )
      .finally(() => {
        this.checking = undefined;
        if (this.outage?.cause === "server_down") setTimeout(() => this.check(), RETRY_MS).unref();
      });
    return this.checking;
  }

  /** A change of model is for good, since all that this thread has cached is the old one's. */
  private note(outage: Outage | undefined): void {
    if (this.outage?.cause === "model_changed" || this.outage?.cause === outage?.cause) return;
    this.outage = outage;
    this.onOutage(outage);
  }

  private async ask(texts: readonly string[], limits: RequestLimits): Promise<Float32Array[]> {
    const { model } = this.config;
    const vectors = await askEmbeddingsServer(this.config, [...texts, PROBE_TEXT], limits).catch(
      (error: unknown) => {
        throw new Error(
          `The embeddings server did not embed with ${model} (${messageOf(error)}). Check its address, key and model name on the settings page.`,
        );
      },
    );
    const fingerprint = fingerprintOf(vectors.pop() ?? new Float32Array());
    this.fingerprint ??= fingerprint;
    if (isSameEmbedder(fingerprint, this.fingerprint)) return vectors;
    const message = `The embeddings server now has another model under the name ${model}. Try again.`;
    this.note({ cause: "model_changed", message });
    throw new Error(message);
  }
}
