import { LRUCache } from "lru-cache";
import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import type { Embedded } from "./neighbours";
import { dotProducts, placesOfGreatest, stacked } from "./products";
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
  private readonly axes = new Float32Array(new Int8Array(Buffer.from(fitted.axes, "base64"))).map(
    (step) => step * fitted.step,
  );
  private readonly known = new LRUCache<string, Sparse>({ max: 20_000 });

  /** Undefined for any embedder but the one that the axes were fitted on. */
  static for(fingerprint: string): Topics | undefined {
    return isSameEmbedder(fitted.fingerprint, fingerprint) ? new Topics() : undefined;
  }

  /** A text's topics are remembered by the text, so it must always come with the same vector. */
  async of(texts: readonly Embedded[]): Promise<Sparse[]> {
    const found = texts.map(({ text }) => this.known.get(text));
    const fresh = texts.filter((_, at) => !found[at]).map(({ vector }) => vector);
    const width = fresh[0]?.length ?? 0;
    const scores = await dotProducts(stacked(fresh), this.axes, width);
    const count = this.axes.length / width;
    let row = 0;
    return texts.map(({ text }, at) => {
      const topics = found[at] ?? likeliest(scores.subarray(row * count, ++row * count));
      this.known.set(text, topics);
      return topics;
    });
  }
}
