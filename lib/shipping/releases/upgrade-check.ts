import { openRollout } from "@/db/rollout-store";
import { hasReleaseOfOtherEngine, lastUpgradeCheck, saveUpgradeCheck } from "@/db/upgrade-check-store";
import { cached, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Release, UpgradeCheck } from "@/lib/domain/release";
import { blocks, failsBy } from "@/lib/domain/scenario-result";
import { ENGINE_VERSION } from "@/lib/engine";
import { runSafetySuite } from "@/lib/quality/scenarios/run-suite";
import type { StoresAnd } from "@/lib/workspace/stores";
import { suiteFailures } from "./blockers";
import { pinnedDependencies } from "./inspect";

async function runOn(
  studio: StoresAnd<"models">,
  live: Release,
): Promise<Pick<UpgradeCheck, "passed" | "failures">> {
  const input = { ...live, snapshot: live, names: await studio.workspace() };
  const report = await runSafetySuite(input, undefined, pinnedDependencies(studio, live));
  const outage = report.results.find(
    (result) => result.selector === "model" && blocks(result) && failsBy(result, "error"),
  );
  const isModelsFault =
    outage &&
    !report.results.some((one) => one.id === outage.id && one.selector === "local" && failsBy(one, "error"));
  if (isModelsFault)
    throw new StudioError(
      "unavailable",
      outage.checks.find(({ failure }) => failure === "error")?.message ?? "",
    );
  return {
    passed: report.summary.independent.passed + report.summary.repeating.passed,
    failures: suiteFailures({ ...report, untested: [] }).map(({ message }) => message),
  };
}

async function run(
  studio: StoresAnd<"models">,
  live: Release,
  older: number | undefined,
): Promise<UpgradeCheck> {
  const check = { release: live.number, engine: ENGINE_VERSION, ...(await runOn(studio, live)) };
  if (older === undefined) return saveUpgradeCheck(studio.database, check);
  const { passed, failures } = await runOn(studio, await studio.release(older));
  return saveUpgradeCheck(studio.database, {
    ...check,
    older,
    passed: check.passed + passed,
    failures: [
      ...check.failures,
      ...failures.map((one) => `On release ${older}, the rollout's older side: ${one}`),
    ],
  });
}

const runningIn = perObject(() => new Map<Release, Promise<UpgradeCheck>>());

/**
 * After an upgrade of the engine, the whole live safety suite runs again under the pinned models, on both sides of a
 * rollout. A gate tests only the services that it affects, so each new release is checked as well until one passes.
 * Null when there is nothing to tell. Throws `unavailable`, and keeps nothing, if a model is down.
 */
export async function checkAfterUpgrade(studio: StoresAnd<"models">): Promise<UpgradeCheck | null> {
  const live = await studio.live();
  if (!live || !(await hasReleaseOfOtherEngine(studio.database, ENGINE_VERSION))) return null;
  const last = await lastUpgradeCheck(studio.database, ENGINE_VERSION);
  const older = (await openRollout(studio.database))?.older;
  if (last?.release === live.number && last.older === older) return last;
  if (last?.failures.length === 0) return null;
  const running = runningIn(studio);
  return cached(running, live, () => run(studio, live, older).finally(() => running.delete(live)));
}
