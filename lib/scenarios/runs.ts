import {
  createRun,
  endRun,
  listRuns,
  type RunEnding,
  readRun,
  type StoredRun,
} from "@/db/scenario-run-store";
import { workspaceRevision } from "@/db/version-store";
import { messageOf, StudioError } from "@/lib/domain/errors";
import type { CaseResult, SuiteReport } from "@/lib/domain/scenario-result";
import type { Suite } from "@/lib/domain/scenario-run";
import type { Studio } from "@/lib/studio/studio";
import { type SuiteInput, servicesInUse } from "./cases";
import { digestOf, reportOn } from "./report";
import { runSafetySuite, runWholeSuite, type SuiteDependencies } from "./run-suite";
import { studioDependencies, withFailureMemory } from "./studio-dependencies";

interface Status {
  /** Null once the run has ended. */
  progress: { done: number; total: number } | null;
  /** Something was saved after the run began. */
  outdated: boolean;
}
export type Run = StoredRun & Status;
export type RunOutline = Omit<Run, "report">;

interface ActiveRun {
  stop: AbortController;
  done: number;
  total: number;
  ended?: Promise<void>;
}

const MOST_AT_ONCE = 4;
const INTERRUPTED = { state: "broken", error: "The studio stopped before this run ended." } as const;

const activeByStudio = new WeakMap<Studio, Map<number, ActiveRun>>();

function activeIn(studio: Studio): Map<number, ActiveRun> {
  const active = activeByStudio.get(studio) ?? new Map<number, ActiveRun>();
  activeByStudio.set(studio, active);
  return active;
}

function withStatus<Row extends Omit<StoredRun, "report">>(
  row: Row,
  active: ReadonlyMap<number, ActiveRun>,
  revision: number,
): Row & Status {
  const live = row.state === "running" ? active.get(row.number) : undefined;
  return {
    ...row,
    ...(row.state === "running" && !live && INTERRUPTED),
    progress: live ? { done: live.done, total: live.total } : null,
    outdated: row.revision !== revision,
  };
}

/** A run that is cut short keeps the results it has, and never counts as passed. */
async function perform(studio: Studio, suite: Suite, input: SuiteInput, live: ActiveRun): Promise<RunEnding> {
  const results: CaseResult[] = [];
  const dependencies: SuiteDependencies = {
    ...studioDependencies(studio, suite.use_chat_model),
    signal: live.stop.signal,
    onProgress({ result, ...progress }): void {
      Object.assign(live, progress);
      if (result) results.push(result);
    },
  };
  const run = suite.scope === "safety" ? runSafetySuite : runWholeSuite;
  const serviceIds = suite.service_id === null ? undefined : [suite.service_id];
  const kept = (report: SuiteReport): Pick<RunEnding, "report" | "digest"> => ({
    report,
    digest: digestOf(report),
  });
  try {
    const report = await withFailureMemory(studio, dependencies, (given) => run(input, serviceIds, given));
    return { state: "finished", error: null, ...kept(report) };
  } catch (error) {
    const partial = kept({ ...reportOn(results, [], dependencies), ok: false });
    if (live.stop.signal.aborted) return { state: "cancelled", error: null, ...partial };
    return { state: "broken", error: messageOf(error), ...partial };
  }
}

/** Runs a suite on the latest versions, in the background. */
export async function startRun(studio: Studio, suite: Suite, author: string): Promise<Run> {
  const { database } = studio;
  const active = activeIn(studio);
  const revision = await workspaceRevision(database);
  const workspace = await studio.workspace();
  if (suite.service_id !== null && servicesInUse(workspace, [suite.service_id]).length === 0) {
    throw new StudioError("not_found", `No service in use has the id "${suite.service_id}".`);
  }
  if (active.size >= MOST_AT_ONCE) {
    throw new StudioError(
      "conflict",
      `${MOST_AT_ONCE} runs are under way. Wait for one to end, or cancel it.`,
    );
  }

  const row = await createRun(database, { suite, revision, author });
  const live: ActiveRun = { stop: new AbortController(), done: 0, total: 0 };
  active.set(row.number, live);
  live.ended = perform(studio, suite, { ...workspace, snapshot: workspace }, live)
    .then((ending) => endRun(database, row.number, ending))
    .catch((error: unknown) => console.error(`Run ${row.number} could not be saved:`, error))
    .finally(() => active.delete(row.number));
  return withStatus(row, active, revision);
}

export async function findRun(studio: Studio, number: number): Promise<Run> {
  // Copied first, so that a run which ends during the read does not look interrupted.
  const active = new Map(activeIn(studio));
  const row = await readRun(studio.database, number);
  return withStatus(row, active, await workspaceRevision(studio.database));
}

/** Newest first. */
export async function runHistory(studio: Studio, limit: number): Promise<RunOutline[]> {
  const active = new Map(activeIn(studio));
  const rows = await listRuns(studio.database, limit);
  const revision = await workspaceRevision(studio.database);
  return rows.map((row) => withStatus(row, active, revision));
}

/** Does nothing to a run that has ended. */
export async function cancelRun(studio: Studio, number: number): Promise<Run> {
  const live = activeIn(studio).get(number);
  live?.stop.abort();
  await live?.ended;
  return findRun(studio, number);
}
