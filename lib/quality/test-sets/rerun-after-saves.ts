import { testedServiceIds } from "@/db/test-store";
import { perObject } from "@/lib/domain/cache";
import { servicesInUse } from "@/lib/domain/snapshot";
import type { StoresAnd } from "@/lib/workspace/stores";
import { openSuite } from "./gather";
import { runAndKeep } from "./report";

const PAUSE_MS = 2_000;

const stateOf = perObject((): { isWaiting?: boolean; ranOn?: object } => ({}));

async function rerun(studio: StoresAnd<"models">): Promise<void> {
  const ids = await testedServiceIds(studio.database);
  if (ids.length === 0) return;
  const workspace = await studio.workspace();
  if (stateOf(studio).ranOn === workspace) return;
  stateOf(studio).ranOn = workspace;
  for (const { id } of servicesInUse(workspace, ids)) await runAndKeep(studio, await openSuite(studio, id));
}

/** Call it after anything that may have saved. Saves that come close together share one run. */
export function rerunTestsSoon(studio: StoresAnd<"models">): void {
  if (stateOf(studio).isWaiting) return;
  stateOf(studio).isWaiting = true;
  setTimeout(() => {
    stateOf(studio).isWaiting = false;
    // Whoever next opens Tests runs them again, and is shown the failure.
    rerun(studio).catch(() => delete stateOf(studio).ranOn);
  }, PAUSE_MS).unref();
}
