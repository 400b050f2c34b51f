import { isModelError } from "@/lib/domain/model-failure";
import type { SelectionStage } from "@/lib/domain/trace";
import type { ChatModel } from "../ports";
import type { Situation } from "./judgement";
import { selectLocally } from "./local-selector";
import { selectWithModel } from "./model-selector";
import { type Decision, order } from "./order";

/** Safeguards join the pool without limit, but the call must stay small. The weakest beyond this are judged locally. */
const MOST_JUDGED_BY_MODEL = 24;

export type Selection = Decision & Pick<SelectionStage, "selector" | "model" | "degraded">;

/** Asks the model at most once, and not at all when there is nothing to judge. Its failure never fails the turn. */
export async function select(
  situation: Situation,
  model?: ChatModel,
  signal?: AbortSignal,
): Promise<Selection> {
  const local = selectLocally(situation);
  const open = situation.pool.filter(({ activation }) => !activation?.held).slice(0, MOST_JUDGED_BY_MODEL);
  if (!model || open.length === 0) {
    return { ...order(local, situation), selector: "local", model: null, degraded: null };
  }
  try {
    const judged = await selectWithModel(open, situation, model, signal);
    const judgements = local.map((own) => judged.find(({ entry }) => entry === own.entry) ?? own);
    return { ...order(judgements, situation), selector: "model", model: model.name, degraded: null };
  } catch (error) {
    if (!isModelError(error)) throw error;
    const leaning = selectLocally(situation, true);
    return { ...order(leaning, situation), selector: "local", model: model.name, degraded: error.failure };
  }
}
