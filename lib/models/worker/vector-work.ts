import { LRUCache } from "lru-cache";
import { perObject } from "@/lib/domain/cache";
import { rowsOf } from "@/lib/domain/matrix-rows";
import type { GroupScores, PhraseGroups, Side, Weighing } from "@/lib/engine";
import type { EmbedderConfig, EmbedderStatus } from "../embedder";
import { type OverlapMatrix, OverlapWork } from "./overlap-work";
import type { PackedWeights } from "./packed-weights";
import { PhraseIndex } from "./phrase-index";
import { dotProducts } from "./products";
import type { SetOverlap } from "./set-overlap";
import { Topics } from "./topics";
import { VectorSource } from "./vector-source";
import type { Lane, Vectors } from "./vectors";
import { type IndexedWeighing, prepare, weighAll } from "./weigh";

/** Names an index by its content. The phrases cross to the worker only when it lacks that index. */
export interface IndexRef {
  key: string;
  groups?: PhraseGroups;
}

type SentWeighing = Omit<Weighing, "sides"> & { sides: (Omit<Side, "phrases"> & { index: IndexRef })[] };

const INDEX_BYTES = 400 * 2 ** 20;

/** Fewer new phrases than this are embedded before a progress bar could be read. */
const PHRASES_WORTH_REPORTING = 100;

const topicsOf = perObject((vectors: Vectors) => Topics.for(vectors));

/** What the worker thread offers. A method that takes an index gives null if it has to be sent the phrases. */
export class VectorWork {
  private readonly source: VectorSource;
  private readonly building = new Map<string, Promise<PhraseIndex>>();
  private readonly indexes = new LRUCache<string, PhraseIndex>({
    max: 256,
    maxSize: INDEX_BYTES,
    sizeCalculation: ({ matrix }) => Math.min(INDEX_BYTES / 2, matrix.byteLength + 1),
  });
  private readonly overlaps = new OverlapWork(async (phrases) => ({
    matrix: await this.authored(phrases, "bulk"),
    width: (await this.vectors).width,
  }));

  constructor(config: EmbedderConfig, report: (status: EmbedderStatus) => void) {
    this.source = new VectorSource(config, report);
  }

  private get vectors(): Promise<Vectors> {
    return this.source.vectors;
  }

  async fingerprint(): Promise<string> {
    return (await this.vectors).fingerprint;
  }

  async probe(): Promise<void> {
    await this.source.probe();
  }

  /** Ends this thread. Terminating it from outside could land inside ONNX Runtime, which aborts the process. */
  async stop(): Promise<never> {
    await this.source.close();
    process.exit();
  }

  async scoreGroups(ref: IndexRef, lane: Lane, texts: readonly string[]): Promise<GroupScores | null> {
    const index = await this.index(ref);
    if (!index) return null;
    const vectors = rowsOf(await this.spoken(texts, lane), texts.length);
    return index.score(vectors.map((vector, row) => ({ text: texts[row] ?? "", vector })));
  }

  async leaveOneOut(ref: IndexRef): Promise<Float32Array | null> {
    return (await this.index(ref))?.leaveOneOut() ?? null;
  }

  async cosines(lane: Lane, texts: readonly string[], phrases: readonly string[]): Promise<Float32Array> {
    const { width } = await this.vectors;
    return dotProducts(await this.spoken(texts, lane), await this.authored(phrases, lane), width);
  }

  async spokenCosines(
    lane: Lane,
    texts: readonly string[],
    others: readonly string[],
  ): Promise<Float32Array> {
    const { width } = await this.vectors;
    return dotProducts(await this.spoken(texts, lane), await this.spoken(others, lane), width);
  }

  async weigh(lane: Lane, weighings: readonly SentWeighing[]): Promise<PackedWeights[] | null> {
    const indexed: IndexedWeighing[] = [];
    for (const { sides, ...rules } of weighings) {
      const found: IndexedWeighing["sides"] = [];
      for (const side of sides) {
        const index = await this.index(side.index);
        if (!index) return null;
        found.push({ ...side, index });
      }
      indexed.push({ ...rules, sides: found, vector: await this.spoken([rules.text], lane) });
    }
    return weighAll(indexed, topicsOf(await this.vectors), lane);
  }

  async prepare(ref: IndexRef, lane: Lane, text?: string): Promise<true | null> {
    const index = await this.index(ref);
    if (!index) return null;
    const topics = topicsOf(await this.vectors);
    await prepare(index, topics);
    if (text === undefined) return true;
    const embedded = { text, vector: await this.spoken([text], lane) };
    await Promise.all([index.cosinesTo(embedded), topics?.of([embedded])]);
    return true;
  }

  overlapMatrix(groups: PhraseGroups): Promise<OverlapMatrix> {
    return this.overlaps.matrix(groups);
  }

  overlapRow(phrases: readonly string[], groups: PhraseGroups): Promise<SetOverlap[]> {
    return this.overlaps.row(phrases, groups);
  }

  async embedAhead(texts: readonly string[]): Promise<void> {
    await this.spoken(texts, "bulk");
  }

  async embedPhrases(phrases: readonly string[]): Promise<void> {
    await this.authored(phrases, "bulk");
  }

  private async spoken(texts: readonly string[], lane: Lane): Promise<Float32Array> {
    return (await this.vectors).matrix(texts, { lane, persist: false });
  }

  private async authored(phrases: readonly string[], lane: Lane): Promise<Float32Array> {
    let reported = false;
    const onProgress = (done: number, total: number): void => {
      if (total < PHRASES_WORTH_REPORTING) return;
      reported = true;
      this.source.report({ state: "embedding", done, total });
    };
    try {
      return await (await this.vectors).matrix(phrases, { lane, persist: true, onProgress });
    } finally {
      if (reported) this.source.report({ state: "ready" });
    }
  }

  private async index({ key, groups }: IndexRef): Promise<PhraseIndex | undefined> {
    const known = this.indexes.get(key) ?? this.building.get(key);
    if (known || !groups) return known;
    const building = this.build(key, groups).finally(() => this.building.delete(key));
    this.building.set(key, building);
    return building;
  }

  private async build(key: string, groups: PhraseGroups): Promise<PhraseIndex> {
    const { width } = await this.vectors;
    const index = new PhraseIndex(groups, await this.authored(groups.flat(), "bulk"), width);
    this.indexes.set(key, index);
    return index;
  }
}
