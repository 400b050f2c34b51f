import { isProtected } from "@/lib/domain/behavior";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Target } from "@/lib/engine/roster";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { ruleFinder } from "./describe-pair";
import { describePairs, type ScoredPair, scoredPairs } from "./find-overlaps";
import { measureService, reportingThreshold } from "./measure-service";
import { hundredths, nameMatches, type Overlap } from "./overlap";

const PAIRS_LISTED = 200;

export interface ServiceName {
  id: string;
  name: string;
}

export function serviceNames({ services }: Snapshot): ServiceName[] {
  return services
    .filter(({ content }) => !content.is_archived)
    .map(({ id, content }) => ({ id, name: content.name }));
}

export interface OverlapMap {
  /** Alike ones are together. */
  behaviors: { id: string; name: string; protected: boolean }[];
  /** Base64, a byte of hundredths for each cell under the diagonal, row by row. */
  scores: string;
  /** Pairs of ids. */
  settled: [string, string][];
  threshold: number;
}

export async function overlapMap(target: Target, similarity: SimilarityService): Promise<OverlapMap> {
  const { behaviors, scores, order } = await measureService(target, similarity);
  const triangle = Buffer.alloc((order.length * (order.length - 1)) / 2);
  let cell = 0;
  order.forEach((row, place) => {
    for (const column of order.slice(0, place)) {
      triangle[cell++] = Math.round(100 * (scores[row * order.length + column] ?? 0));
    }
  });
  const ruleFor = ruleFinder(target.snapshot);
  const ruled = await scoredPairs(target, similarity, (_, a, b) => ruleFor(a, b) !== undefined);
  return {
    behaviors: order
      .flatMap((row) => behaviors[row] ?? [])
      .map(({ id, content }) => ({ id, name: content.name, protected: isProtected(content) })),
    scores: triangle.toString("base64"),
    settled: (await describePairs(ruled, ruleFor))
      .filter(({ settled }) => settled)
      .map(({ a, b }) => [a.id, b.id]),
    threshold: await reportingThreshold(similarity),
  };
}

export interface PairList {
  /** The first of the `open_count` pairs that are left to settle. */
  open: Overlap[];
  open_count: number;
  /** Every other pair with a rule, whatever its score, so that no rule is out of sight. */
  settled: Overlap[];
}

export interface PairFilter {
  threshold: number;
  /** Part of either behavior's name. */
  search: string;
}

export async function pairList(
  target: Target,
  { threshold, search }: PairFilter,
  similarity: SimilarityService,
): Promise<PairList> {
  const ruleFor = ruleFinder(target.snapshot);
  const hasRule = ({ a, b }: ScoredPair): boolean => ruleFor(a.id, b.id) !== undefined;
  const named = new Set(
    target.snapshot.behaviors.filter(({ content }) => nameMatches(content.name, search)).map(({ id }) => id),
  );
  const pairs = await scoredPairs(
    target,
    similarity,
    (score, a, b) => (score >= threshold || ruleFor(a, b) !== undefined) && (named.has(a) || named.has(b)),
  );
  const ruled = pairs.filter(hasRule);
  const described = await describePairs(ruled, ruleFor);
  const quiet = new Set(
    ruled.filter(({ score }, place) => described[place]?.settled || hundredths(score) < threshold),
  );
  const open = pairs.filter((pair) => !quiet.has(pair));
  return {
    open: await describePairs(open.slice(0, PAIRS_LISTED), ruleFor),
    open_count: open.length,
    settled: await describePairs([...quiet], ruleFor),
  };
}
