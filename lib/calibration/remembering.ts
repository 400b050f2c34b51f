import { contentHash } from "@/lib/domain/content-hash";
import type { ContestResult, GroupScores, Similarity } from "@/lib/engine/ports";

/** Asks the worker each question once. A calibration goes over the same cases many times, with the same phrases. */
export function remembering(similarity: Similarity): Similarity {
  const hashes = new WeakMap<object, string>();
  function hashOf(phrases: object): string {
    const hash = hashes.get(phrases) ?? contentHash(phrases);
    hashes.set(phrases, hash);
    return hash;
  }
  function once<Answer>(known: Map<string, Answer>, question: unknown, ask: () => Answer): Answer {
    const key = JSON.stringify(question);
    const answer = known.get(key) ?? ask();
    known.set(key, answer);
    return answer;
  }

  const scores = new Map<string, Promise<GroupScores>>();
  const results = new Map<string, Promise<ContestResult[][]>>();
  return {
    ...similarity,
    scoreGroups: (groups, texts) =>
      once(scores, [hashOf(groups), texts], () => similarity.scoreGroups(groups, texts)),
    contests: (contests) =>
      once(
        results,
        contests.map((contest) => ({ ...contest, groups: contest.groups.map(hashOf) })),
        () => similarity.contests(contests),
      ),
  };
}
