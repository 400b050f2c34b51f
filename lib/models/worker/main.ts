import { workerData } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import type { WorkerSetup } from "../start-similarity";
import { VectorWork } from "./vector-work";

const { config, callPort, statusPort }: WorkerSetup = workerData;

expose(new VectorWork(config, (status) => statusPort.postMessage(status)), callPort as Endpoint);
