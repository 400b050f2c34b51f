import { z } from "zod";
import { createBatch, deleteBatch, endBatch, listBatches, readBatch } from "@/db/batch-store";
import { batchRun, eraseFromCopies } from "@/db/copies";
import { emptyWriteLog } from "@/db/write-log";
import { type Batch, type BatchRequest, MOST_BATCH_TURNS } from "@/lib/domain/batch";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { keyIn, type Page, type PageQuery, pageFrom } from "@/lib/domain/paging";
import { type RunOutline, runHistory } from "@/lib/quality/scenarios/runs";
import { type Count, cancel, expectRoom, inBackground, progressNow } from "@/lib/workspace/jobs";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { prepareSide, runSide } from "./run-batch";

export interface BatchRun extends Batch {
  /** Null once the run has ended. */
  progress: Count | null;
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
export async function startBatch(
  studio: StoresAnd<"log" | "models">,
  request: BatchRequest,
  author: string,
): Promise<BatchRun> {
  const { file, service_id, against } = request;
  const turns = countTurns(request);
  const names = against === "both" ? (["live", "drafts"] as const) : [against];
  const ready = await Promise.all(names.map((name) => prepareSide(studio, request, name)));
  expectRoom(studio, "batch");
  const sides = ready.map(({ side }) => side);
  const batch = await createBatch(studio.database, { file, service_id, author, turns, sides });
  inBackground(studio, "batch", batch, async (onProgress, signal) => {
    let done = 0;
    const report = (): void => onProgress({ step: "replay", done: done++, total: turns * sides.length });
    let ending: Pick<Batch, "state" | "error"> = { state: "finished", error: null };
    report();
    try {
      for (const side of ready)
        await runSide(studio, batch.number, request, side, { signal, onTurn: report });
    } catch (error) {
      ending = signal.aborted
        ? { state: "cancelled", error: null }
        : { state: "broken", error: messageOf(error) };
    }
    await endBatch(studio.database, batch.number, ending);
  });
  return progressNow(studio, "batch")(batch);
}

export async function findBatch(studio: Stores, number: number): Promise<BatchRun> {
  const withProgress = progressNow(studio, "batch");
  return withProgress(await readBatch(studio.database, number));
}

export type AnyRun = RunOutline | BatchRun;

/** The numbers of the last suite run and the last batch run that were listed. 0 before the first of a kind. */
const runsKey = z
  .string()
  .regex(/^\d+ \d+$/)
  .transform((key) => key.split(" ").map((number) => Number(number) || undefined));

/** Suite runs and batch runs in one list, newest first. */
export async function allRuns(studio: Stores, { limit, cursor }: PageQuery): Promise<Page<AnyRun>> {
  const [suite, batch] = keyIn(cursor, runsKey) ?? [];
  const withProgress = progressNow(studio, "batch");
  const batches = (await listBatches(studio.database, limit + 1, batch)).map(withProgress);
  const startOf = (run: AnyRun): string => ("suite" in run ? run.started_at : run.created_at);
  const runs = [...(await runHistory(studio, limit + 1, suite)), ...batches].sort((a, b) =>
    startOf(b).localeCompare(startOf(a)),
  );
  const last = (isSuite: boolean): number | undefined =>
    runs.slice(0, limit).findLast((run) => "suite" in run === isSuite)?.number;
  return pageFrom(runs, limit, () => `${last(true) ?? suite ?? 0} ${last(false) ?? batch ?? 0}`);
}

export async function cancelBatch(studio: Stores, number: number): Promise<BatchRun> {
  await cancel(studio, `batch:${number}`);
  return findBatch(studio, number);
}

export async function removeBatch(studio: Stores, number: number, actor: string): Promise<void> {
  const batch = await cancelBatch(studio, number);
  await deleteBatch(studio.database, number, actor);
  await emptyWriteLog(studio.database);
  await eraseFromCopies(studio.database, batchRun(batch));
}
