import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { type Endpoint, wrap } from "comlink";
import type { Embedder, EmbedderStatus } from "../embedder";

export interface ModelSetup {
  model: string;
  callPort: MessagePort;
}

export interface ModelWork {
  embed(texts: readonly string[]): Promise<Float32Array[]>;
  stop(): void;
}

/** The local model, on a thread of its own, so that no turn's scoring or weighing waits for another's embedding. */
export function startModelThread(model: string, report: (status: EmbedderStatus) => void): Embedder {
  const { port1, port2: callPort } = new MessageChannel();
  const workerData: ModelSetup = { model, callPort };
  // With no listener for its errors, they end this thread too, which the caller reports.
  const thread = new Worker(new URL("./model.js", import.meta.url), { workerData, transferList: [callPort] });
  thread.on("message", report);
  const ended = new Promise<void>((resolve) => thread.once("exit", () => resolve()));
  const { embed, stop } = wrap<ModelWork>(port1 as Endpoint);
  return {
    batchSize: 16,
    isRemote: false,
    embed: (texts) => embed(texts),
    close(): Promise<void> {
      stop().catch(() => undefined);
      return ended;
    },
  };
}
