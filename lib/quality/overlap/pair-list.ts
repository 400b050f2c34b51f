import type { SimilarityService } from "@/lib/models/start-similarity";
import type { OnProgress } from "@/lib/workspace/jobs";
import { describePair, type OverlapTarget, rulingFinder } from "./describe-pair";
import { describePairs, ruledPairs, type ScoredPair, scoredPairs } from "./find-overlaps";
import { type MeasuredService, viewOfService } from "./measure-service";
import { LOWEST_THRESHOLD, nameMatches, type Overlap } from "./overlap";

const PAIRS_LISTED = 200;
const CLOSEST_LISTED = 10;
const CLOSEST_STEP = 0.05;

export interface PairList {
  /** The first of the `open_count` pairs that are left to settle. */
  open: Overlap[];
  open_count: number;
  /** The worst pairs under the threshold, where a loose paraphrase shows. None while `open` is cut short. */
  closest: Overlap[];
  /** Every other pair with a rule or a waiver, whatever its score, so that none is out of sight. */
  settled: Overlap[];
}

export interface PairFilter {
  threshold: number;
  /** Part of either behavior's name. */
  search: string;
}

/** Looks a step lower at a time, since a large service has too many low pairs to gather at once. */
function closestUnder(
  measured: MeasuredService,
  threshold: number,
  wanted: (pair: ScoredPair) => boolean,
): ScoredPair[] {
  const pairs: ScoredPair[] = [];
  for (
    let limit = threshold;
    limit > LOWEST_THRESHOLD && pairs.length < CLOSEST_LISTED;
    limit -= CLOSEST_STEP
  ) {
    const step = scoredPairs(measured, Math.max(LOWEST_THRESHOLD, limit - CLOSEST_STEP), limit).filter(
      wanted,
    );
    pairs.push(...step.sort((one, other) => other.score - one.score).slice(0, CLOSEST_LISTED));
  }
  return pairs.slice(0, CLOSEST_LISTED);
}

export function pairList(
  target: OverlapTarget,
  filter: PairFilter,
  similarity: SimilarityService,
  onProgress?: OnProgress<PairList>,
): Promise<PairList> {
  return viewOfService(target, similarity, (measured) => listOf(measured, target, filter), onProgress);
}

async function listOf(
  measured: MeasuredService,
  target: OverlapTarget,
  { threshold, search }: PairFilter,
): Promise<PairList> {
  const rulingFor = rulingFinder(target);
  const named = new Set(measured.behaviors.filter(({ content }) => nameMatches(content.name, search)));
  const isFound = ({ a, b }: ScoredPair): boolean => named.has(a) || named.has(b);
  function isUnruled(pair: ScoredPair): boolean {
    if (!isFound(pair)) return false;
    return !Object.values(rulingFor(pair.a.id, pair.b.id)).some(Boolean);
  }
  const isOpen = (pair: ScoredPair): boolean =>
    isUnruled(pair) ||
    (isFound(pair) && !describePair(pair.a, pair.b, pair, rulingFor(pair.a.id, pair.b.id)).settled);

  const open = scoredPairs(measured, threshold).filter(isOpen);
  const closest = open.length > PAIRS_LISTED ? [] : closestUnder(measured, threshold, isUnruled);
  const ruled = await describePairs(ruledPairs(measured, target).filter(isFound), rulingFor);
  return {
    open: await describePairs(open.slice(0, PAIRS_LISTED), rulingFor),
    open_count: open.length,
    closest: await describePairs(closest, rulingFor),
    settled: ruled.filter(({ settled, score }) => settled || score < threshold),
  };
}
