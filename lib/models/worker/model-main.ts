import { parentPort, workerData } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { loadLocalEmbedder } from "./local-embedder";
import type { ModelSetup, ModelWork } from "./model-thread";

const { model, callPort }: ModelSetup = workerData;
const embedder = loadLocalEmbedder(model, (status) => parentPort?.postMessage(status));
// Each call reports a failure to load.
embedder.catch(() => undefined);

const work: ModelWork = { embed: async (texts) => (await embedder)(texts), stop: () => process.exit() };
expose(work, callPort as Endpoint);
