import path from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { type Endpoint, wrap } from "comlink";
import { packagePath } from "@/lib/config/paths";
import { perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import { messageOf, StudioError } from "@/lib/domain/errors";
import type { PhraseGroups, Similarity } from "@/lib/engine";
import type { EmbedderConfig, EmbedderStatus } from "./embedder";
import type { OverlapMatrix } from "./worker/overlap-work";
import { unpack } from "./worker/packed-weights";
import type { SetOverlap } from "./worker/set-overlap";
import type { IndexRef, VectorWork } from "./worker/vector-work";
import type { Lane } from "./worker/vectors";

export interface WorkerSetup {
  config: EmbedderConfig;
  callPort: MessagePort;
  statusPort: MessagePort;
}

export interface SimilarityService {
  turns: Similarity;
  /** The same work, yielding to turns. */
  bulk: Similarity;
  /** As `turns`, for one share of live traffic. The worker serves all shares equally. */
  live(share: string): Similarity;
  /** Every group against every other. No group may be empty. Yields to turns. */
  overlapMatrix(groups: PhraseGroups): Promise<OverlapMatrix>;
  /** One group of phrases against each of the others. */
  overlapRow(phrases: readonly string[], groups: PhraseGroups): Promise<SetOverlap[]>;
  /** Resolves when the model has loaded, or throws what to do about it. */
  ready(): Promise<void>;
  /** What the model computes. It waits and throws as `ready` does. */
  fingerprint(): Promise<string>;
  /** Embeds a text afresh, so that an outage or a change of model shows in the status. */
  probe(): Promise<void>;
  status(): EmbedderStatus;
  onStatus(listener: (status: EmbedderStatus) => void): void;
  close(): Promise<void>;
}

const keyOf = perObject((groups: PhraseGroups) => contentHash(groups));

/** Asks by key alone, and again with the phrases if the worker lacks an index. */
async function onIndexes<Result>(
  ask: (refTo: (groups: PhraseGroups) => IndexRef) => Promise<Result | null>,
): Promise<Result> {
  const result =
    (await ask((groups) => ({ key: keyOf(groups) }))) ??
    (await ask((groups) => ({ key: keyOf(groups), groups })));
  if (result === null) throw new Error("The worker did not build an index from its phrases.");
  return result;
}

/** Starts the thread that embeds and compares, and begins loading the model. Failures are `unavailable` errors. */
export function startSimilarity(
  given: EmbedderConfig,
  workerFile = packagePath("dist", "worker.js"),
): SimilarityService {
  const isFolder = !given.baseUrl && given.model.startsWith(".");
  const config = isFolder
    ? { ...given, model: path.resolve(/* turbopackIgnore: true */ given.model) }
    : given;
  const [calls, statuses] = [new MessageChannel(), new MessageChannel()];
  const workerData: WorkerSetup = { config, callPort: calls.port2, statusPort: statuses.port2 };
  // Reached by reflection, or Next's bundler would try to compile the file that esbuild has built.
  const worker: Worker = Reflect.construct(Worker, [
    workerFile,
    { workerData, transferList: [calls.port2, statuses.port2], execArgv: [] },
  ]);
  const work = wrap<VectorWork>(calls.port1 as Endpoint);

  let status: EmbedderStatus = { state: "loading" };
  const listeners = new Set<(status: EmbedderStatus) => void>();
  function report(next: EmbedderStatus): void {
    status = next;
    for (const listener of listeners) listener(next);
  }
  statuses.port1.on("message", report);

  /** Statuses come by another port, and whoever hears of a failure may ask for the status at once. */
  function catchUp(): void {
    const next = receiveMessageOnPort(statuses.port1);
    if (!next) return;
    report(next.message);
    catchUp();
  }

  let stopped: StudioError | undefined;
  const waiting = new Set<(error: Error) => void>();
  worker.on("error", (error) => {
    report({ state: "failed", message: `The embedding worker stopped (${messageOf(error)}). Try again.` });
  });
  worker.on("exit", () => {
    const message =
      status.state === "failed" ? status.message : "The embedding model was changed. Try again.";
    stopped = new StudioError("unavailable", message);
    for (const reject of waiting) reject(stopped);
  });

  /** A call to a thread that has died would otherwise wait for ever. */
  function guarded<Result>(call: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (stopped) return reject(stopped);
      waiting.add(reject);
      call
        .then(resolve, (cause: unknown) => {
          catchUp();
          reject(new StudioError("unavailable", messageOf(cause), { cause }));
        })
        .finally(() => waiting.delete(reject));
    });
  }

  function inLane(lane: Lane): Similarity {
    return {
      modelId: given.model,
      scoreGroups: (groups, texts) =>
        onIndexes((refTo) => guarded(work.scoreGroups(refTo(groups), lane, texts))),
      leaveOneOut: (groups) => onIndexes((refTo) => guarded(work.leaveOneOut(refTo(groups)))),
      cosines: (texts, phrases) => guarded(work.cosines(lane, texts, phrases)),
      spokenCosines: (texts, others) => guarded(work.spokenCosines(lane, texts, others)),
      async weigh(weighings) {
        const packed = await onIndexes((refTo) => {
          const sent = weighings.map(({ sides, ...rules }) => ({
            ...rules,
            sides: sides.map(({ phrases, ...side }) => ({ ...side, index: refTo(phrases) })),
          }));
          return guarded(work.weigh(lane, sent));
        });
        return packed.map((weights, at) => unpack(weights, weighings[at]?.sides ?? []));
      },
      prepare: async (groups, text) =>
        void (await onIndexes((refTo) => guarded(work.prepare(refTo(groups), lane, text)))),
      embedPhrases: (phrases) => guarded(work.embedPhrases(phrases)),
      embedAhead: (texts) => guarded(work.embedAhead(texts)),
    };
  }

  return {
    turns: inLane("turns"),
    bulk: inLane("bulk"),
    live: (share) => inLane(`live ${share}`),
    overlapMatrix: (groups) => guarded(work.overlapMatrix(groups)),
    overlapRow: (phrases, groups) => guarded(work.overlapRow(phrases, groups)),
    ready: async () => void (await guarded(work.fingerprint())),
    fingerprint: () => guarded(work.fingerprint()),
    probe: () => guarded(work.probe()),
    status: () => status,
    onStatus: (listener) => void listeners.add(listener),
    async close(): Promise<void> {
      listeners.clear();
      // The call is never answered, and fails once the thread has ended.
      await guarded(work.stop()).catch(() => undefined);
    },
  };
}
