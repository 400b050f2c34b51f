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
import type { Scenario } from "@/lib/domain/scenario";
import type { CaseResult, SuiteReport } from "@/lib/domain/scenario-result";
import type { Suite } from "@/lib/domain/scenario-run";
import { servicesInUse } from "@/lib/domain/snapshot";
import {
  type Count,
  cancel,
  expectRoom,
  inBackground,
  type OnProgress,
  progressNow,
} from "@/lib/workspace/jobs";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { type SuiteInput, scenarioCase } from "./cases";
import { digestOf, reportOn } from "./report";
import { runCases, runSafetySuite, runWholeSuite, type SuiteDependencies } from "./run-suite";
import { studioDependencies, withFailureMemory } from "./studio-dependencies";

interface Status {
  /** Null once the run has ended. */
  progress: Count | null;
  /** Something was saved after the run began. */
  outdated: boolean;
}
export type Run = StoredRun & Status;
export type RunOutline = Omit<Run, "report">;

/** A run that is cut short keeps the results it has, and never counts as passed. */
async function perform(
  studio: StoresAnd<"models">,
  suite: Suite,
  input: SuiteInput,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<RunEnding> {
  const results: CaseResult[] = [];
  const dependencies: SuiteDependencies = {
    ...studioDependencies(studio, suite.use_chat_model),
    signal,
    onProgress({ result, ...reached }): void {
      onProgress({ step: suite.scope === "safety" ? "safety" : "own_tests", ...reached });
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
    if (signal.aborted) return { state: "cancelled", error: null, ...partial };
    return { state: "broken", error: messageOf(error), ...partial };
  }
}

/** Runs a suite on the latest versions, in the background. */
export async function startRun(
  studio: StoresAnd<"log" | "models">,
  suite: Suite,
  author: string,
): Promise<Run> {
  const { database } = studio;
  const revision = await workspaceRevision(database);
  const workspace = await studio.workspace();
  if (suite.service_id !== null && servicesInUse(workspace, [suite.service_id]).length === 0) {
    throw new StudioError("not_found", `No service in use has the id "${suite.service_id}".`);
  }
  expectRoom(studio, "suite");

  const row = await createRun(database, { suite, revision, author });
  const input = { ...workspace, snapshot: workspace };
  inBackground(studio, "suite", row, async (onProgress, signal) =>
    endRun(database, row.number, await perform(studio, suite, input, onProgress, signal)),
  );
  return { ...progressNow(studio, "suite")(row), outdated: false };
}

export async function findRun(studio: Stores, number: number): Promise<Run> {
  const withProgress = progressNow(studio, "suite");
  const row = await readRun(studio.database, number);
  return { ...withProgress(row), outdated: row.revision !== (await workspaceRevision(studio.database)) };
}

/** Newest first. */
export async function runHistory(studio: Stores, limit: number, before?: number): Promise<RunOutline[]> {
  const withProgress = progressNow(studio, "suite");
  const rows = await listRuns(studio.database, limit, before);
  const revision = await workspaceRevision(studio.database);
  return rows.map((row) => ({ ...withProgress(row), outdated: row.revision !== revision }));
}

export async function cancelRun(studio: Stores, number: number): Promise<Run> {
  await cancel(studio, `suite:${number}`);
  return findRun(studio, number);
}

/** Runs one scenario, saved or not, on the latest versions. It adds no run to the history. */
export async function tryScenario(
  studio: StoresAnd<"models">,
  content: Scenario,
  signal: AbortSignal,
): Promise<SuiteReport> {
  const workspace = await studio.workspace();
  const cases = [scenarioCase({ id: "draft", version: 0, content })];
  return withFailureMemory(studio, { ...studioDependencies(studio, true), signal }, (dependencies) =>
    runCases(cases, { ...workspace, snapshot: workspace }, dependencies),
  );
}
