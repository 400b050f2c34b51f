/**
 * An order in which alike items sit together: the leaves of average-linkage clustering on a square matrix of scores.
 * It follows chains of nearest neighbours, which takes quadratic time where the textbook method takes cubic.
 */
export function clusterOrder(scores: Float32Array, size: number): number[] {
  const linkage = Float32Array.from(scores);
  const link = (a: number, b: number): number => linkage[a * size + b] ?? 0;
  const clusters = new Map(Array.from({ length: size }, (_, item) => [item, [item]]));
  // The same keys, as a list, which is several times quicker to walk.
  const alive = [...clusters.keys()];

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
    const [left = [], right = []] = [clusters.get(kept), clusters.get(gone)];
    clusters.delete(gone);
    alive.splice(alive.indexOf(gone), 1);
    const share = left.length / (left.length + right.length);
    for (const other of alive) {
      const mean = share * link(kept, other) + (1 - share) * link(gone, other);
      linkage[kept * size + other] = mean;
      linkage[other * size + kept] = mean;
    }
    clusters.set(kept, left.concat(right));
  }

  const chain: number[] = [];
  while (clusters.size > 1) {
    // A merge keeps the lower number, so cluster 0 always exists to start a chain from.
    if (chain.length === 0) chain.push(0);
    const [tip = 0, previous] = [chain.at(-1), chain.at(-2)];
    const nearest = nearestTo(tip, previous);
    if (nearest === previous) {
      chain.length -= 2;
      merge(Math.min(tip, nearest), Math.max(tip, nearest));
    } else chain.push(nearest);
  }
  return clusters.get(0) ?? [];
}
