import type { Scenario } from "@/lib/domain/scenario";
import type { SuiteReport } from "@/lib/domain/scenario-result";
import type { StoresAnd } from "@/lib/workspace/stores";
import { scenarioCase } from "./cases";
import { runCases } from "./run-suite";
import { studioDependencies, withFailureMemory } from "./studio-dependencies";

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
