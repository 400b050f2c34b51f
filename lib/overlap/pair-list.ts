import type { Target } from "@/lib/engine/roster";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { ruleFinder } from "./describe-pair";
import { describePairs, type ScoredPair, scoredPairs } from "./find-overlaps";
import { hundredths, LOWEST_THRESHOLD, nameMatches, type Overlap } from "./overlap";

const PAIRS_LISTED = 200;
const CLOSEST_LISTED = 10;
const CLOSEST_STEP = 0.05;

export interface PairList {
  /** The first of the `open_count` pairs that are left to settle. */
  open: Overlap[];
  open_count: number;
  /** The worst pairs under the threshold, where a loose paraphrase shows. None while `open` is cut short. */
  closest: Overlap[];
  /** Every other pair with a rule, whatever its score, so that no rule is out of sight. */
  settled: Overlap[];
}

export interface PairFilter {
  threshold: number;
  /** Part of either behavior's name. */
  search: string;
}

/** Looks a step lower at a time, since a large service has too many low pairs to gather at once. */
async function closestUnder(
  threshold: number,
  pairsFrom: (least: number) => Promise<ScoredPair[]>,
): Promise<ScoredPair[]> {
  let pairs: ScoredPair[] = [];
  for (let least = threshold; least > LOWEST_THRESHOLD && pairs.length < CLOSEST_LISTED; ) {
    least = Math.max(LOWEST_THRESHOLD, least - CLOSEST_STEP);
    pairs = await pairsFrom(least);
  }
  return pairs.sort((one, other) => other.score - one.score).slice(0, CLOSEST_LISTED);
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
  const found = (wanted: (score: number, hasRule: boolean) => boolean): Promise<ScoredPair[]> =>
    scoredPairs(
      target,
      similarity,
      (score, a, b) => wanted(score, ruleFor(a, b) !== undefined) && (named.has(a) || named.has(b)),
    );
  const pairs = await found((score, isRuled) => isRuled || score >= threshold);
  const ruled = pairs.filter(hasRule);
  const described = await describePairs(ruled, ruleFor);
  const quiet = new Set(
    ruled.filter(({ score }, place) => described[place]?.settled || hundredths(score) < threshold),
  );
  const open = pairs.filter((pair) => !quiet.has(pair));
  const under = (least: number): Promise<ScoredPair[]> =>
    found((score, isRuled) => !isRuled && score >= least && score < threshold);
  const closest = open.length > PAIRS_LISTED ? [] : await closestUnder(threshold, under);
  return {
    open: await describePairs(open.slice(0, PAIRS_LISTED), ruleFor),
    open_count: open.length,
    closest: await describePairs(closest, ruleFor),
    settled: await describePairs([...quiet], ruleFor),
  };
}
