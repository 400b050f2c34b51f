import { createBatch, deleteBatch, endBatch, listBatches, readBatch } from "@/db/batch-store";
import { emptyWriteLog } from "@/db/decision-store";
import { type Batch, type BatchRequest, MOST_BATCH_TURNS } from "@/lib/domain/batch";
import { messageOf, StudioError } from "@/lib/domain/errors";
import type { Studio } from "@/lib/studio/studio";
import { prepareSide, runSide } from "./run-batch";

export interface BatchRun extends Batch {
  /** Null once the run has ended. */
  progress: { done: number; total: number } | null;
}

interface Active {
  stop: AbortController;
  done: number;
  ended?: Promise<void>;
}

const MOST_AT_ONCE = 2;
const INTERRUPTED = { state: "broken", error: "The studio stopped before this run ended." } as const;

const activeByStudio = new WeakMap<Studio, Map<number, Active>>();

function activeIn(studio: Studio): Map<number, Active> {
  const active = activeByStudio.get(studio) ?? new Map<number, Active>();
  activeByStudio.set(studio, active);
  return active;
}

function withProgress(batch: Batch, active: ReadonlyMap<number, Active>): BatchRun {
  if (batch.state !== "running") return { ...batch, progress: null };
  const live = active.get(batch.number);
  if (!live) return { ...batch, ...INTERRUPTED, progress: null };
  return { ...batch, progress: { done: live.done, total: batch.turns * batch.sides.length } };
}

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
  const active = activeIn(studio);
  if (active.size >= MOST_AT_ONCE) {
    throw new StudioError(
      "conflict",
      `${MOST_AT_ONCE} batch runs are under way. Wait for one, or cancel it.`,
    );
  }
  const sides = ready.map(({ side }) => side);
  const batch = await createBatch(studio.database, { file, service_id, author, turns, sides });
  const live: Active = { stop: new AbortController(), done: 0 };
  const { signal } = live.stop;
  function onTurn(): void {
    live.done += 1;
  }
  async function perform(): Promise<Pick<Batch, "state" | "error">> {
    try {
      for (const side of ready) await runSide(studio, batch.number, request, side, { signal, onTurn });
      return { state: "finished", error: null };
    } catch (error) {
      return signal.aborted
        ? { state: "cancelled", error: null }
        : { state: "broken", error: messageOf(error) };
    }
  }
  active.set(batch.number, live);
  live.ended = perform()
    .then((ending) => endBatch(studio.database, batch.number, ending))
    .catch((error: unknown) => {
      if (studio.database.$client.open) console.error(`Batch run ${batch.number} was not saved:`, error);
    })
    .finally(() => active.delete(batch.number));
  return withProgress(batch, active);
}

export async function findBatch(studio: Studio, number: number): Promise<BatchRun> {
  // Copied first, so that a run which ends during the read does not look interrupted.
  const active = new Map(activeIn(studio));
  return withProgress(await readBatch(studio.database, number), active);
}

export async function batchHistory(studio: Studio, limit: number): Promise<BatchRun[]> {
  const active = new Map(activeIn(studio));
  return (await listBatches(studio.database, limit)).map((batch) => withProgress(batch, active));
}

/** Does nothing to a run that has ended. */
export async function cancelBatch(studio: Studio, number: number): Promise<BatchRun> {
  const live = activeIn(studio).get(number);
  live?.stop.abort();
  await live?.ended;
  return findBatch(studio, number);
}

export async function removeBatch(studio: Studio, number: number, actor: string): Promise<void> {
  await cancelBatch(studio, number);
  await deleteBatch(studio.database, number, actor);
  await emptyWriteLog(studio.database);
}
