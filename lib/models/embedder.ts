export interface EmbedderConfig {
  /** A Hugging Face model name or a folder; with `baseUrl`, the name that the server knows it by. */
  model: string;
  /** An OpenAI-compatible embeddings server. Without one, the model runs in this process. */
  baseUrl?: string;
  apiKey?: string;
}

export type EmbedderStatus =
  | { state: "loading" }
  /** In bytes. */
  | { state: "downloading"; done: number; total: number }
  /** In phrases. Turns are still answered meanwhile. */
  | { state: "embedding"; done: number; total: number }
  | { state: "ready" }
  /** The message says what to do. */
  | { state: "failed"; message: string };

export interface Embedder {
  /** The most texts to pass in one call. */
  readonly batchSize: number;
  /** One vector of unit length for each text. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}
