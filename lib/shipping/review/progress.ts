import type { Actor } from "@/lib/accounts/permissions";
import { perObject } from "@/lib/domain/cache";
import type { Studio } from "@/lib/workspace/studio";

/** A request that runs tests. The number is that of its change or release. */
export type Job = "drafts" | "risks" | `${"checks" | "impact" | "publication" | "rollback"}:${number}`;

export interface Progress {
  step: "assessing" | "safety" | "checks" | "overlaps" | "own_tests" | "replay";
  /** Both are left out of a step that cannot be counted. */
  done?: number;
  total?: number;
}

export type OnProgress = (progress: Progress) => void;

interface Asker {
  studio: Studio;
  actor: Actor;
}

interface Run {
  actor: string;
  job: string;
  progress: Progress | null;
}

const runsIn = perObject(() => new Set<Run>());

/** While the work runs, `progressOf` tells the same person how far it is. */
export async function tracked<Result>(
  { studio, actor }: Asker,
  job: Job,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const runs = runsIn(studio);
  const run: Run = { actor: actor.name, job, progress: null };
  runs.add(run);
  try {
    return await work((progress) => {
      run.progress = progress;
    });
  } finally {
    runs.delete(run);
  }
}

/** Of the person's latest run of the job. Null before its first step, and after its last. */
export function progressOf({ studio, actor }: Asker, job: string): Progress | null {
  const runs = [...runsIn(studio)];
  return runs.findLast((run) => run.actor === actor.name && run.job === job)?.progress ?? null;
}

/** For a suite's own `onProgress`. */
export function countingCases(
  step: Progress["step"],
  onProgress: OnProgress | undefined,
): (count: { done: number; total: number }) => void {
  return ({ done, total }) => onProgress?.({ step, done, total });
}
