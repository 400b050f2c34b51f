import { readFailures, rememberFailures } from "@/db/scenario-run-store";
import type { CaseResult, SuiteReport } from "@/lib/domain/scenario-result";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { fingerprintsToRemember } from "./fingerprint";
import type { SuiteDependencies } from "./run-suite";

/** The models that the settings name. The embedder yields to turns in the playground. */
export function studioDependencies(
  { models }: StoresAnd<"models">,
  useChatModel: boolean,
): SuiteDependencies {
  const { selectorModel, now } = models.turnDependencies();
  const local = { similarity: models.similarity.bulk, now };
  return useChatModel ? { ...local, selectorModel, replyModel: models.chat } : local;
}

/** Runs a suite with the studio's memory of failures, and adds to that memory even if the run is cut short. */
export async function withFailureMemory(
  { database }: Stores,
  dependencies: SuiteDependencies,
  run: (dependencies: SuiteDependencies) => Promise<SuiteReport>,
): Promise<SuiteReport> {
  const results: CaseResult[] = [];
  try {
    return await run({
      ...dependencies,
      failedBefore: await readFailures(database),
      onProgress(progress): void {
        if (progress.result) results.push(progress.result);
        dependencies.onProgress?.(progress);
      },
    });
  } finally {
    await rememberFailures(database, fingerprintsToRemember(results));
  }
}
