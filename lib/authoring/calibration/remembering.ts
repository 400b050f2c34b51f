import { cached, perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import type { GroupScores, Similarity, Weight } from "@/lib/engine";

/** Asks the worker each question once. A calibration goes over the same cases many times, with the same phrases. */
export function remembering(similarity: Similarity): Similarity {
  const hashOf = perObject((phrases: object) => contentHash(phrases));
  const scores = new Map<string, Promise<GroupScores>>();
  const weights = new Map<string, Promise<Weight[][]>>();
  return {
    ...similarity,
    scoreGroups: (groups, texts) =>
      cached(scores, JSON.stringify([hashOf(groups), texts]), () => similarity.scoreGroups(groups, texts)),
    weigh: (weighings) =>
      cached(
        weights,
        JSON.stringify(
          weighings.map(({ sides, ...rest }) => [
            rest,
            sides.map((side) => ({ ...side, phrases: hashOf(side.phrases) })),
          ]),
        ),
        () => similarity.weigh(weighings),
      ),
  };
}
