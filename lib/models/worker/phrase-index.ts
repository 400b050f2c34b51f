import { LRUCache } from "lru-cache";
import { cachedOnceDone } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { GroupScores, PhraseGroups } from "@/lib/engine";
import { coverageOf, type SolvedGroup, solveGroup, triangleOf } from "./coverage";
import { dotProducts, productsWith, stacked, VECTORS_PER_PRODUCT } from "./products";

export interface Embedded {
  text: string;
  vector: Float32Array;
}

const recentCosines = new LRUCache<string, Promise<Float32Array>>({ max: 2_000, maxSize: 32 * 2 ** 20 });
let indexesMade = 0;

/** Kept across indexes, so that editing one behavior solves one small system. A worker has one model. */
const solvedGroups = new LRUCache<string, SolvedGroup>({ max: 30_000 });

/** Every group's, end to end: reading thousands of small arrays would take longer than the arithmetic. */
interface Solved extends SolvedGroup {
  sizes: Uint32Array;
}

function scoreText(
  { sizes, inverse }: Solved,
  products: Float32Array,
  text: number,
  scores: GroupScores,
): void {
  const cosines = new Float32Array(sizes.reduce((most, size) => Math.max(most, size), 0));
  let product = 0;
  let from = 0;
  for (let column = 0; column < sizes.length; column++) {
    const size = sizes[column] ?? 0;
    let nearest = 0;
    let best = 0;
    for (let phrase = 0; phrase < size; phrase++) {
      const cosine = Math.max(0, products[product++] ?? 0);
      cosines[phrase] = cosine;
      if (cosine > best) {
        nearest = phrase;
        best = cosine;
      }
    }
    const cell = text * sizes.length + column;
    scores.coverage[cell] = coverageOf(inverse, from, size, cosines, best);
    scores.nearest[cell] = nearest;
    scores.similarity[cell] = Math.min(1, best);
    from += triangleOf(size);
  }
}

/** The vectors of every group's phrases, as one matrix. */
export class PhraseIndex {
  /** The matrix's row for each group's first phrase. */
  readonly starts: readonly number[];
  private solved: Promise<Solved> | undefined;
  private readonly hashes: string[] = [];
  private readonly serial = indexesMade++;
  private readonly multiply: (vector: Float32Array) => Promise<Float32Array>;

  constructor(
    readonly groups: PhraseGroups,
    readonly matrix: Float32Array,
    readonly width: number,
  ) {
    this.multiply = productsWith(matrix, width);
    let end = 0;
    this.starts = groups.map(({ length }) => {
      end += length;
      return end - length;
    });
  }

  vectorsOf(group: number, position = 0, count = this.groups[group]?.length ?? 0): Float32Array {
    const first = (this.starts[group] ?? 0) + position;
    return this.matrix.subarray(first * this.width, (first + count) * this.width);
  }

  /** The same for the same phrases, in any index. */
  hashOf(group: number): string {
    this.hashes[group] ??= contentHash(this.groups[group] ?? []);
    return this.hashes[group];
  }

  async leaveOneOut(): Promise<Float32Array> {
    return (await this.coverages()).leaveOneOut;
  }

  /** Solved on first use, since an index that is only weighed against needs none. */
  private coverages(): Promise<Solved> {
    this.solved ??= this.solve();
    return this.solved;
  }

  private async solve(): Promise<Solved> {
    const solved: SolvedGroup[] = [];
    for (const [group, { length }] of this.groups.entries()) {
      const vectors = this.vectorsOf(group);
      const solve = async (): Promise<SolvedGroup> =>
        solveGroup(await dotProducts(vectors, vectors, this.width), length);
      solved.push(await cachedOnceDone(solvedGroups, this.hashOf(group), solve));
    }
    return {
      sizes: Uint32Array.from(this.groups, ({ length }) => length),
      inverse: stacked(solved.map(({ inverse }) => inverse)),
      leaveOneOut: stacked(solved.map(({ leaveOneOut }) => leaveOneOut)),
    };
  }

  /** The text's cosine to every phrase. A turn asks once to score it, and again for each weighing. */
  cosinesTo({ text, vector }: Embedded): Promise<Float32Array> {
    const key = `${this.serial} ${text}`;
    const cosines = recentCosines.get(key) ?? this.multiply(vector);
    recentCosines.set(key, cosines, { size: 1 + this.matrix.byteLength / this.width });
    return cosines;
  }

  async score(texts: readonly Embedded[]): Promise<GroupScores> {
    const solved = await this.coverages();
    const cells = texts.length * this.groups.length;
    const scores = {
      coverage: new Float32Array(cells),
      nearest: new Uint16Array(cells),
      similarity: new Float32Array(cells),
    };
    for (let first = 0; first < texts.length; first += VECTORS_PER_PRODUCT) {
      const block = texts.slice(first, first + VECTORS_PER_PRODUCT).map((text) => this.cosinesTo(text));
      for (const [at, products] of (await Promise.all(block)).entries()) {
        scoreText(solved, products, first + at, scores);
      }
    }
    return scores;
  }
}
