import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { Embedder } from "../embedder";
import type { VectorFiles } from "./vector-files";

/** Turns go ahead of bulk work. */
export type Lane = "turns" | "bulk";

export interface VectorRequest {
  lane: Lane;
  /** Authors' phrases are kept on disk. What users say stays in memory, since a vector can give its text away. */
  persist: boolean;
  onProgress?: (done: number, total: number) => void;
}

const VECTORS_IN_MEMORY = 40_000;
const LENGTH_SPREAD = 1.5;

function isTurn({ lane, persist }: VectorRequest): boolean {
  return lane === "turns" && !persist;
}

/** Gives a text's vector from memory, from disk or from the embedder, in that order. */
export class Vectors {
  private readonly memory = new LRUCache<string, Float32Array>({ max: VECTORS_IN_MEMORY });
  private readonly queue = new PQueue({ concurrency: 1 });
  /** What turns are waiting for. One batch serves several turns at once, which is much quicker than one each. */
  private readonly awaited = new Set<string>();

  constructor(
    private readonly embedder: Embedder,
    private readonly files: VectorFiles,
    readonly width: number,
  ) {}

  /** One row for each text. */
  async matrix(texts: readonly string[], request: VectorRequest): Promise<Float32Array> {
    const matrix = new Float32Array(texts.length * this.width);
    const missing = new Map<string, number[]>();
    texts.forEach((text, row) => {
      const vector = this.memory.get(text) ?? (request.persist ? this.fromDisk(text) : undefined);
      if (vector) matrix.set(vector, row * this.width);
      else missing.set(text, [...(missing.get(text) ?? []), row]);
    });

    // A batch is padded to its longest text, so like lengths go together.
    const pending = [...missing.keys()].sort((a, b) => a.length - b.length);
    for (let done = 0; done < pending.length; done += this.embedder.batchSize) {
      request.onProgress?.(done, pending.length);
      const batch = pending.slice(done, done + this.embedder.batchSize);
      if (isTurn(request)) for (const text of batch) this.awaited.add(text);
      const priority = request.lane === "turns" ? 1 : 0;
      for (const [text, vector] of await this.queue.add(() => this.embed(batch, request), { priority })) {
        for (const row of missing.get(text) ?? []) matrix.set(vector, row * this.width);
      }
    }
    return matrix;
  }

  private fromDisk(text: string): Float32Array | undefined {
    const vector = this.files.read(text, this.width);
    if (vector) this.memory.set(text, vector);
    return vector;
  }

  /** Adds other turns' texts, but for those so much longer that the rest would be mostly padding. */
  private filledUp(own: readonly string[]): string[] {
    const longest = Math.max(...own.map(({ length }) => length));
    const others = [...this.awaited]
      .filter(({ length }) => length <= LENGTH_SPREAD * longest && LENGTH_SPREAD * length >= longest)
      .slice(0, this.embedder.batchSize - own.length);
    for (const text of others) this.awaited.delete(text);
    return [...own, ...others];
  }

  private async embed(batch: string[], request: VectorRequest): Promise<Map<string, Float32Array>> {
    const found = new Map<string, Float32Array>();
    // Another request may have embedded some of them while this one waited.
    for (const text of batch) {
      const vector = this.memory.get(text);
      if (vector) found.set(text, vector);
    }
    const own = batch.filter((text) => !found.has(text));
    for (const text of batch) this.awaited.delete(text);
    const fresh = isTurn(request) && own.length > 0 ? this.filledUp(own) : own;
    const vectors = fresh.length > 0 ? await this.embedder.embed(fresh) : [];
    fresh.forEach((text, row) => {
      const vector = vectors[row];
      if (vector?.length !== this.width)
        throw new Error("The embedding model changed the size of its vectors.");
      found.set(text, vector);
      this.memory.set(text, vector);
      if (request.persist) this.files.write(text, vector);
    });
    return found;
  }
}
