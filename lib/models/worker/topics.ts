import { LRUCache } from "lru-cache";
import { cached } from "@/lib/domain/cache";
import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import type { Embedded } from "./phrase-index";
import { placesOfGreatest, productsWith } from "./products";
import type { Sparse } from "./sparse";
import fitted from "./topic-axes.json";

const TOPICS_KEPT = 48;
/** A topic that leads another by this much is e times as likely. */
const TEMPERATURE = 0.035;

/** The square roots of the likeliest topics' probabilities. The last of them has next to none, so that it can change places smoothly. */
function likeliest(scores: Float32Array): Sparse {
  const kept = placesOfGreatest(scores, TOPICS_KEPT + 1);
  const [best = 0, cut = 0] = [scores[kept[0] ?? 0], scores[kept.pop() ?? 0]];
  const likelihood = (score: number): number => Math.exp((score - best) / TEMPERATURE);
  const shares = new Float32Array(kept).map((topic) => likelihood(scores[topic] ?? 0) - likelihood(cut));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return { buckets: new Uint16Array(kept), weights: shares.map((share) => Math.sqrt(share / total)) };
}

/**
 * What a text is about, among the everyday needs in `bench/data/topics`. Two texts on one need are alike here even when their
 * vectors are not, as with "I need an ambulance" and "my husband has chest pain".
 */
export class Topics {
  private readonly known = new LRUCache<string, Promise<Sparse>>({ max: 20_000 });
  private readonly scoresOf: (vector: Float32Array) => Promise<Float32Array>;

  private constructor(width: number) {
    const steps = new Float32Array(new Int8Array(Buffer.from(fitted.axes, "base64")));
    this.scoresOf = productsWith(
      steps.map((step) => step * fitted.step),
      width,
    );
  }

  /** Undefined for any embedder but the one that the axes were fitted on. */
  static for({ fingerprint, width }: { fingerprint: string; width: number }): Topics | undefined {
    return isSameEmbedder(fitted.fingerprint, fingerprint) ? new Topics(width) : undefined;
  }

  /** A text's topics are remembered by the text, so it must always come with the same vector. */
  of(texts: readonly Embedded[]): Promise<Sparse[]> {
    return Promise.all(
      texts.map(({ text, vector }) => cached(this.known, text, () => this.scoresOf(vector).then(likeliest))),
    );
  }
}
