import { testedServiceIds } from "@/db/test-store";
import { servicesInUse } from "@/lib/domain/snapshot";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { openSuite } from "./gather";
import { runAndKeep } from "./report";

const PAUSE_MS = 2_000;

const waiting = new WeakSet<Stores>();
const lastRun = new WeakMap<Stores, object>();

async function rerun(studio: StoresAnd<"models">): Promise<void> {
  const ids = await testedServiceIds(studio.database);
  if (ids.length === 0) return;
  const workspace = await studio.workspace();
  if (lastRun.get(studio) === workspace) return;
  lastRun.set(studio, workspace);
  for (const { id } of servicesInUse(workspace, ids)) await runAndKeep(studio, await openSuite(studio, id));
}

/** Call it after anything that may have saved. Saves that come close together share one run. */
export function rerunTestsSoon(studio: StoresAnd<"models">): void {
  if (waiting.has(studio)) return;
  waiting.add(studio);
  setTimeout(() => {
    waiting.delete(studio);
    // Whoever next opens Tests runs them again, and is shown the failure.
    rerun(studio).catch(() => lastRun.delete(studio));
  }, PAUSE_MS).unref();
}
