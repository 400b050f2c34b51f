import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import type { ReadOptions } from "@/lib/formats/read-options";
import { note } from "./terminal";

/** The FILE of a command. What it holds that will not run as written is told on standard error. */
export function loadBehaviors(path: string, options?: ReadOptions): Promise<WorkspaceWithTests> {
  return loadWorkspaceFile(path, { ...options, onNote: (line) => note(`Note: ${line}`) });
}
