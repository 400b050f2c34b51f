import { LRUCache } from "lru-cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { GroupScores, PhraseGroups } from "@/lib/engine/ports";
import { Coverage } from "./coverage";
import { dotProducts } from "./products";

/** Bounds the product's memory when a long message meets a large index. */
const TEXTS_PER_PRODUCT = 64;

/** Kept across indexes, so that editing one behavior solves one small system. A worker has one model. */
const coverages = new LRUCache<string, Coverage>({ max: 30_000 });

/** The vectors of every group's phrases, as one matrix. */
export class PhraseIndex {
  private constructor(
    readonly matrix: Float32Array,
    readonly width: number,
    /** Undefined for a group with no phrases, which scores 0. */
    readonly groups: readonly (Coverage | undefined)[],
  ) {}

  static async build(groups: PhraseGroups, matrix: Float32Array, width: number): Promise<PhraseIndex> {
    const solved: (Coverage | undefined)[] = [];
    let start = 0;
    for (const phrases of groups) {
      const vectors = matrix.subarray(start * width, (start + phrases.length) * width);
      start += phrases.length;
      const key = contentHash(phrases);
      if (phrases.length > 0 && !coverages.has(key)) {
        coverages.set(key, new Coverage(await dotProducts(vectors, vectors, width), phrases.length));
      }
      solved.push(coverages.get(key));
    }
    return new PhraseIndex(matrix, width, solved);
  }

  leaveOneOut(): Float32Array {
    return Float32Array.from(this.groups.flatMap((group) => [...(group?.leaveOneOut ?? [])]));
  }

  async score(texts: Float32Array): Promise<GroupScores> {
    const cells = (texts.length / this.width) * this.groups.length;
    const scores = {
      coverage: new Float32Array(cells),
      nearest: new Uint16Array(cells),
      similarity: new Float32Array(cells),
    };
    for (let first = 0; first * this.width < texts.length; first += TEXTS_PER_PRODUCT) {
      const block = texts.subarray(first * this.width, (first + TEXTS_PER_PRODUCT) * this.width);
      const products = await dotProducts(block, this.matrix, this.width);
      this.scoreBlock(products, block.length / this.width, first, scores);
    }
    return scores;
  }

  private scoreBlock(products: Float32Array, texts: number, firstText: number, scores: GroupScores): void {
    const cosines = new Float32Array(
      this.groups.reduce((most, group) => Math.max(most, group?.size ?? 0), 0),
    );
    const phrases = products.length / texts;
    let start = 0;
    this.groups.forEach((group, column) => {
      if (!group) return;
      for (let text = 0; text < texts; text++) {
        let [nearest, best] = [0, 0];
        for (let phrase = 0; phrase < group.size; phrase++) {
          const cosine = Math.max(0, products[text * phrases + start + phrase] ?? 0);
          cosines[phrase] = cosine;
          if (cosine > best) {
            nearest = phrase;
            best = cosine;
          }
        }
        const cell = (firstText + text) * this.groups.length + column;
        scores.coverage[cell] = group.score(cosines, best);
        scores.nearest[cell] = nearest;
        scores.similarity[cell] = Math.min(1, best);
      }
      start += group.size;
    });
  }
}
