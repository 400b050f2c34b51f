export interface EmbedderConfig {
  /** A Hugging Face model name or a folder; with `baseUrl`, the name that the server knows it by. */
  model: string;
  /** An OpenAI-compatible embeddings server. Without one, the model runs in this process. */
  baseUrl?: string;
  apiKey?: string;
}

/** A failure of an embeddings server. It passes with no restart of the process. */
export interface Outage {
  cause: "server_down" | "model_changed";
  message: string;
}

export type EmbedderStatus =
  | { state: "loading" }
  /** In bytes. */
  | { state: "downloading"; done: number; total: number }
  /** In phrases. Turns are still answered meanwhile. */
  | { state: "embedding"; done: number; total: number }
  | { state: "ready" }
  /** The message says what to do. */
  | { state: "failed"; message: string; cause?: Outage["cause"] };

export interface Embedder {
  /** The most texts to pass in one call. */
  readonly batchSize: number;
  /** It works on another machine, so a turn need not wait for bulk work. */
  readonly isRemote: boolean;
  /** One vector of unit length for each text. A user waits for an urgent call. */
  embed(texts: readonly string[], isUrgent: boolean): Promise<Float32Array[]>;
  close?(): Promise<void>;
}
