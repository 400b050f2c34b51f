import { randomInt } from "node:crypto";
import type { Scope } from "@/db/daily-counts";
import { decisionsWithText } from "@/db/decision-queries";
import { appliedIn, type DecisionText, isSimulated, type StoredDecision } from "@/lib/domain/decision";
import { StudioError } from "@/lib/domain/errors";
import { isModelError, ModelError } from "@/lib/domain/model-failure";
import type { RubricName } from "@/lib/domain/scenario";
import { rebuildContinuity, runTurn } from "@/lib/engine";
import { snapshotFor } from "@/lib/playground/snapshot";
import { type Judged, judgeReply, type Ruling } from "@/lib/quality/scenarios/judge";
import { RUBRICS } from "@/lib/quality/scenarios/rubrics";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import type { StoresAnd } from "@/lib/workspace/stores";

const SAMPLE = { size: 20, outOfLatest: 1_000 };

export interface JudgedSample {
  model: string;
  /** `written`: the file had no reply, so the chat model wrote one. */
  rulings: (Ruling & { decision: StoredDecision; reply: string; written: boolean })[];
  /** Why the sample was cut short, if it was. */
  failure: string | null;
}

async function exchangeOf(
  studio: StoresAnd<"models">,
  { release, service_id: serviceId }: StoredDecision,
  { messages, reply, prompt, user_model: userModel }: DecisionText,
  signal?: AbortSignal,
): Promise<Judged> {
  if (reply) {
    const application = { prompt: prompt ?? "", budget: { messages_cut: 0 } };
    return { messages, trace: { application, reply: { text: reply } } };
  }
  const snapshot = await snapshotFor(studio, {
    runs_on: release ? `release:${release}` : "drafts",
    pinned: null,
  });
  const input = { snapshot, serviceId, messages, userModel };
  const dependencies = { ...studioDependencies(studio, true), signal };
  const rebuilt = await rebuildContinuity(input, { from: 0 }, dependencies);
  const trace = await runTurn({ ...input, ...rebuilt }, dependencies);
  if (trace.reply?.failure) throw new ModelError(trace.reply.failure.cause, trace.reply.failure.detail);
  return { messages, trace };
}

/** Real traffic is judged only on replies that users were given. */
export async function judgeSample(
  studio: StoresAnd<"models">,
  { rubric, behavior_id, ...scope }: Scope & { rubric: RubricName; behavior_id?: string },
  signal?: AbortSignal,
): Promise<JudgedSample> {
  const model = studio.models.chat;
  if (!model)
    throw new StudioError("unavailable", "Judging replies needs a chat model. Connect one in Settings.");
  const latest = await decisionsWithText(studio.database, scope, SAMPLE.outOfLatest);
  const left = latest
    .filter(({ text }) => text?.reply || isSimulated(scope.traffic))
    .filter((decision) => !behavior_id || appliedIn(decision).some(({ id }) => id === behavior_id));
  const rulings: JudgedSample["rulings"] = [];
  try {
    while (left.length > 0 && rulings.length < SAMPLE.size) {
      const [decision] = left.splice(randomInt(left.length), 1);
      if (!decision?.text) continue;
      const exchange = await exchangeOf(studio, decision, decision.text, signal);
      const ruling = await judgeReply(model, RUBRICS[rubric].criterion, exchange, signal);
      rulings.push({
        ...ruling,
        decision,
        reply: exchange.trace.reply?.text ?? "",
        written: !decision.text.reply,
      });
    }
    return { model: model.name, rulings, failure: null };
  } catch (error) {
    if (!isModelError(error)) throw error;
    return { model: model.name, rulings, failure: error.message };
  }
}
