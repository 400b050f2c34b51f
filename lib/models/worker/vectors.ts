import { LRUCache } from "lru-cache";
import type { Embedder } from "../embedder";
import { FairQueue } from "./fair-queue";
import type { VectorFiles } from "./vector-files";

/** Lanes take turns at the embedder. Live traffic has many, and bulk work yields to them all. */
export type Lane = "turns" | `live ${string}` | "bulk";

export function isLive(lane: Lane): boolean {
  return lane.startsWith("live ");
}

export interface VectorRequest {
  lane: Lane;
  /** Authors' phrases are kept on disk. What users say stays in memory, since a vector can give its text away. */
  persist: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** Phrases and tests come up again and again. Live users' words have no end, and serve only for their next turns. */
const VECTORS_IN_MEMORY = { lasting: 40_000, live: 4_000 };
const LENGTH_SPREAD = 1.5;
/** Bulk work gets a little even under load, since a turn may be waiting for the index that it builds. */
const BULK_HANDICAP = 8;
/** Texts longer than this go in smaller batches, as everyone else waits for the batch under way. */
const USUAL_LENGTH = 100;

function isTurn({ lane, persist }: VectorRequest): boolean {
  return lane !== "bulk" && !persist;
}

/** A batch is padded to its longest text, so like lengths go together. */
function* batchesOf(texts: Iterable<string>, size: number): Generator<string[]> {
  let batch: string[] = [];
  for (const text of [...texts].sort((a, b) => a.length - b.length)) {
    if (batch.length >= roomFor(text.length, size)) {
      yield batch;
      batch = [];
    }
    batch.push(text);
  }
  if (batch.length > 0) yield batch;
}

function roomFor(length: number, size: number): number {
  return Math.ceil(size * Math.min(1, USUAL_LENGTH / length));
}

/** Gives a text's vector from memory, from disk or from the embedder, in that order. */
export class Vectors {
  private readonly lasting = new LRUCache<string, Float32Array>({ max: VECTORS_IN_MEMORY.lasting });
  private readonly live = new LRUCache<string, Float32Array>({ max: VECTORS_IN_MEMORY.live });
  private readonly queue = new FairQueue();
  private readonly bulkQueue: FairQueue;
  /** What turns are waiting for. One batch serves several turns at once, which is much quicker than one each. */
  private readonly awaited = new Set<string>();

  constructor(
    private readonly embedder: Embedder,
    private readonly files: VectorFiles,
    readonly width: number,
  ) {
    this.bulkQueue = embedder.isRemote ? new FairQueue() : this.queue;
  }

  get fingerprint(): string {
    return this.files.fingerprint;
  }

  /** One row for each text. */
  async matrix(texts: readonly string[], request: VectorRequest): Promise<Float32Array> {
    const matrix = new Float32Array(texts.length * this.width);
    const missing = new Map<string, number[]>();
    texts.forEach((text, row) => {
      const vector = this.fromMemory(text) ?? (request.persist ? this.fromDisk(text) : undefined);
      if (vector) matrix.set(vector, row * this.width);
      else missing.set(text, [...(missing.get(text) ?? []), row]);
    });

    const { lane } = request;
    const [queue, handicap] = lane === "bulk" ? [this.bulkQueue, BULK_HANDICAP] : [this.queue, 1];
    let done = 0;
    for (const batch of batchesOf(missing.keys(), this.embedder.batchSize)) {
      request.onProgress?.(done, missing.size);
      done += batch.length;
      if (isTurn(request)) for (const text of batch) this.awaited.add(text);
      const cost = handicap * batch.reduce((sum, { length }) => sum + length, 0);
      for (const [text, vector] of await queue.add(lane, cost, () => this.embed(batch, request))) {
        for (const row of missing.get(text) ?? []) matrix.set(vector, row * this.width);
      }
    }
    return matrix;
  }

  private fromMemory(text: string): Float32Array | undefined {
    return this.lasting.get(text) ?? this.live.get(text);
  }

  private fromDisk(text: string): Float32Array | undefined {
    const vector = this.files.read(text, this.width);
    if (vector) this.lasting.set(text, vector);
    return vector;
  }

  /** Adds other turns' texts, but for those so much longer that the rest would be mostly padding. */
  private filledUp(own: readonly string[]): string[] {
    const longest = Math.max(...own.map(({ length }) => length));
    const others = [...this.awaited]
      .filter(({ length }) => length <= LENGTH_SPREAD * longest && LENGTH_SPREAD * length >= longest)
      .slice(0, Math.max(0, roomFor(longest, this.embedder.batchSize) - own.length));
    for (const text of others) this.awaited.delete(text);
    return [...own, ...others];
  }

  private async embed(batch: string[], request: VectorRequest): Promise<Map<string, Float32Array>> {
    const found = new Map<string, Float32Array>();
    // Another request may have embedded some of them while this one waited.
    for (const text of batch) {
      const vector = this.fromMemory(text);
      if (vector) found.set(text, vector);
    }
    const own = batch.filter((text) => !found.has(text));
    for (const text of batch) this.awaited.delete(text);
    const fresh = isTurn(request) && own.length > 0 ? this.filledUp(own) : own;
    const vectors = fresh.length > 0 ? await this.embedder.embed(fresh, request.lane !== "bulk") : [];
    const memory = isLive(request.lane) && !request.persist ? this.live : this.lasting;
    fresh.forEach((text, row) => {
      const vector = vectors[row];
      if (vector?.length !== this.width)
        throw new Error("The embedding model changed the size of its vectors.");
      found.set(text, vector);
      memory.set(text, vector);
      if (request.persist) this.files.write(text, vector);
    });
    return found;
  }
}
