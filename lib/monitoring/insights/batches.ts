import { createBatch, deleteBatch, endBatch, listBatches, readBatch } from "@/db/batch-store";
import { batchRun, eraseFromCopies } from "@/db/copies";
import { emptyWriteLog } from "@/db/decision-store";
import { type Batch, type BatchRequest, MOST_BATCH_TURNS } from "@/lib/domain/batch";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { BackgroundRuns, type Count } from "@/lib/workspace/jobs";
import type { Studio } from "@/lib/workspace/studio";
import { prepareSide, runSide } from "./run-batch";

export interface BatchRun extends Batch {
  /** Null once the run has ended. */
  progress: Count | null;
}

const underWay = new BackgroundRuns("batch run", 2);

function countTurns({ file, conversations }: BatchRequest): number {
  const turns = conversations.flatMap((one) => one.turns).filter(({ role }) => role === "user").length;
  if (turns === 0) throw new StudioError("invalid", `${file} holds no message from a user.`);
  if (turns > MOST_BATCH_TURNS) {
    const [has, most] = [turns, MOST_BATCH_TURNS].map((count) => count.toLocaleString("en"));
    throw new StudioError(
      "too_large",
      `${file} holds ${has} user messages, and a run takes ${most}. Split it.`,
    );
  }
  return turns;
}

/** The run goes on in the background. */
export async function startBatch(studio: Studio, request: BatchRequest, author: string): Promise<BatchRun> {
  const { file, service_id, against } = request;
  const turns = countTurns(request);
  const names = against === "both" ? (["live", "drafts"] as const) : [against];
  const ready = await Promise.all(names.map((name) => prepareSide(studio, request, name)));
  underWay.expectRoom(studio);
  const sides = ready.map(({ side }) => side);
  const batch = await createBatch(studio.database, { file, service_id, author, turns, sides });
  async function perform(progress: Count, signal: AbortSignal): Promise<Pick<Batch, "state" | "error">> {
    progress.total = turns * sides.length;
    function onTurn(): void {
      progress.done += 1;
    }
    try {
      for (const side of ready) await runSide(studio, batch.number, request, side, { signal, onTurn });
      return { state: "finished", error: null };
    } catch (error) {
      return signal.aborted
        ? { state: "cancelled", error: null }
        : { state: "broken", error: messageOf(error) };
    }
  }
  underWay.begin(studio, batch.number, async (progress, signal) =>
    endBatch(studio.database, batch.number, await perform(progress, signal)),
  );
  return underWay.progressNow(studio)(batch);
}

export async function findBatch(studio: Studio, number: number): Promise<BatchRun> {
  const withProgress = underWay.progressNow(studio);
  return withProgress(await readBatch(studio.database, number));
}

export async function batchHistory(studio: Studio, limit: number): Promise<BatchRun[]> {
  const withProgress = underWay.progressNow(studio);
  return (await listBatches(studio.database, limit)).map(withProgress);
}

export async function cancelBatch(studio: Studio, number: number): Promise<BatchRun> {
  await underWay.cancel(studio, number);
  return findBatch(studio, number);
}

export async function removeBatch(studio: Studio, number: number, actor: string): Promise<void> {
  const batch = await cancelBatch(studio, number);
  await deleteBatch(studio.database, number, actor);
  await emptyWriteLog(studio.database);
  await eraseFromCopies(studio.database, batchRun(batch));
}
