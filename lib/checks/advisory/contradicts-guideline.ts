import { isOverride } from "@/lib/domain/behavior";
import { GUIDELINE_LISTS } from "@/lib/domain/service";
import { modelScale, scaleScore } from "@/lib/engine/candidates/model-scale";
import { type Check, eachBehavior, type OwnFault } from "../check";
import { byContent } from "../memo";
import { type Demand, demandsOf, repeatsAct, shareWords } from "../text/demands";

/** Cosines under the default model. Demands that have words in common need less. */
const SAME_ACT = { withWords: 0.5, without: 0.66 };

interface Clash {
  sentence: string;
  guideline: string;
}

function acts(demands: readonly Demand[]): string[] {
  return demands.map(({ act }) => act);
}

/** Similarity cannot tell "do" from "don't", so the wording gives the direction and the vectors only the act. */
const findClashes = byContent(async (texts: { instruction: string; guidelines: string[] }, similarity) => {
  const asked = demandsOf(texts.instruction);
  const ruled = texts.guidelines.flatMap((guideline) =>
    demandsOf(guideline).map((rule) => ({ ...rule, guideline })),
  );
  if (asked.length === 0 || ruled.length === 0) return [];
  const cosines = await similarity.cosines(acts(asked), acts(ruled));
  const scale = await modelScale(similarity);
  return asked.flatMap((demand, row): Clash[] =>
    ruled
      .filter((rule, column) => {
        if (rule.forbids === demand.forbids) return false;
        if (rule.forbids && repeatsAct(demand, rule)) return true;
        // A merge may well narrow what a guideline asks for, so its bans have to match more closely.
        const needed = rule.forbids && shareWords(demand, rule) ? SAME_ACT.withWords : SAME_ACT.without;
        return (cosines[row * ruled.length + column] ?? 0) >= scaleScore(needed, scale);
      })
      .map(({ guideline }) => ({ sentence: demand.sentence, guideline })),
  );
});

const inBehaviors = eachBehavior(async (behavior, scope) => {
  if (isOverride(behavior)) return [];
  const faults = new Map<string, OwnFault>();
  for (const { content: service } of scope.servicesOf(behavior)) {
    const guidelines = GUIDELINE_LISTS.flatMap((list) => service.guidelines[list].map(({ text }) => text));
    const clashes = await findClashes(
      { instruction: behavior.action.instruction, guidelines },
      scope.similarity,
    );
    for (const { guideline } of clashes) {
      const quotes = [
        ...new Set(clashes.filter((clash) => clash.guideline === guideline).map(({ sentence }) => sentence)),
      ];
      faults.set(guideline, {
        field: "action.instruction",
        problem: `The instruction seems to go against a guideline of ${service.name}: "${guideline}"`,
        quotes,
        remedy: "Reword it, add a condition that keeps the two apart, or make it a justified override.",
        restsOn: [guideline, quotes],
      });
    }
  }
  return [...faults.values()];
});

export const contradictsGuideline: Check = {
  id: "contradicts-guideline",
  severity: "advisory",
  title: "Merge seems to contradict a base guideline",
  why: "A merge keeps the base guidelines. An agent that is told both things follows one or the other by chance.",
  async find(scope) {
    if (!scope.focus) {
      // Embedded together and kept on disk, which is far quicker than one instruction at a time.
      const merges = scope.subjects.filter(({ content }) => !isOverride(content));
      const asked = merges.flatMap(({ content }) => demandsOf(content.action.instruction));
      await scope.similarity.embedPhrases(acts(asked));
    }
    return inBehaviors(scope);
  },
};
