interface Merge {
  /** The lowest item of each side. */
  kept: number;
  gone: number;
  /** The mean score between the two sides. */
  score: number;
}

/**
 * Average-linkage clustering on a square matrix of scores. It follows chains of nearest neighbours, which takes
 * quadratic time where the textbook method, and the libraries, take cubic.
 */
function mergesOf(scores: Float32Array, size: number): Merge[] {
  const linkage = Float32Array.from(scores);
  const link = (a: number, b: number): number => linkage[a * size + b] ?? 0;
  const sizes = new Array<number>(size).fill(1);
  const alive = [...sizes.keys()];
  const merges: Merge[] = [];

  /** A tie goes to `previous`, or a chain could run in a circle. */
  function nearestTo(tip: number, previous: number | undefined): number {
    let nearest = previous ?? -1;
    let best = previous === undefined ? -Infinity : link(tip, previous);
    for (const other of alive) {
      if (other === tip || link(tip, other) <= best) continue;
      nearest = other;
      best = link(tip, other);
    }
    return nearest;
  }

  function merge(kept: number, gone: number): void {
    merges.push({ kept, gone, score: link(kept, gone) });
    alive.splice(alive.indexOf(gone), 1);
    const [left = 1, right = 1] = [sizes[kept], sizes[gone]];
    const share = left / (left + right);
    for (const other of alive) {
      const mean = share * link(kept, other) + (1 - share) * link(gone, other);
      linkage[kept * size + other] = mean;
      linkage[other * size + kept] = mean;
    }
    sizes[kept] = left + right;
  }

  const chain: number[] = [];
  while (alive.length > 1) {
    // A merge keeps the lower number, so cluster 0 always exists to start a chain from.
    if (chain.length === 0) chain.push(0);
    const [tip = 0, previous] = [chain.at(-1), chain.at(-2)];
    const nearest = nearestTo(tip, previous);
    if (nearest === previous) {
      chain.length -= 2;
      merge(Math.min(tip, nearest), Math.max(tip, nearest));
    } else chain.push(nearest);
  }
  return merges;
}

/** Groups whose items score at least `least` against each other on average. Within one, alike items sit together. */
export function clustersOf(scores: Float32Array, size: number, least: number): number[][] {
  const clusters = new Map(Array.from({ length: size }, (_, item) => [item, [item]]));
  for (const { kept, gone, score } of mergesOf(scores, size)) {
    if (score < least) continue;
    const [left = [], right = []] = [clusters.get(kept), clusters.get(gone)];
    clusters.set(kept, left.concat(right));
    clusters.delete(gone);
  }
  return [...clusters.values()];
}

/** An order of all the items in which alike ones sit together. */
export function clusterOrder(scores: Float32Array, size: number): number[] {
  return clustersOf(scores, size, -Infinity).flat();
}
