import { modelScale, scaleScore } from "@/lib/engine";
import { type Check, eachBehavior } from "../check";
import { byContent } from "../memo";

/** The mean cosine between triggers, under the default model, from which they are rewordings of one sentence. */
const ALIKE = 0.8;
const FEWEST = 3;

const likeness = byContent(async (triggers: readonly string[], similarity) => {
  const cosines = await similarity.cosines(triggers, triggers);
  const { length } = triggers;
  return { mean: (cosines.reduce((sum, cosine) => sum + cosine, 0) - length) / (length * (length - 1)) };
});

export const alikeTriggers: Check = {
  id: "alike-triggers",
  severity: "advisory",
  title: "Triggers are all alike",
  why: "Rewordings of one sentence catch little more than that sentence does.",
  usesModel: true,
  async find(scope) {
    const alike = scaleScore(ALIKE, await modelScale(scope.similarity));
    return eachBehavior(async ({ conversation_triggers: triggers }) => {
      if (triggers.length < FEWEST || (await likeness(triggers, scope.similarity)).mean < alike) return [];
      return [
        {
          field: "conversation_triggers",
          problem: `Its ${triggers.length} triggers say nearly the same thing.`,
          remedy: "Swap some for other situations, other words, and ways of hinting at it.",
          restsOn: triggers.toSorted(),
        },
      ];
    })(scope);
  },
};
