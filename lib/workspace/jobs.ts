import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Stores, StoresAnd } from "./stores";

/** A request that takes a while. After the colon comes the number or id of what it is about. */
export type Job =
  | "drafts"
  | "risks"
  | "findings"
  | `${"checks" | "impact" | "publication" | "rollback"}:${number}`
  | `${"calibration" | "draft-findings" | "overlap" | "pairs"}:${string}`;

export interface Count {
  done: number;
  total: number;
}

/** The count is left out of a step that cannot be counted. */
export interface Progress extends Partial<Count> {
  step: "assessing" | "safety" | "checks" | "overlaps" | "own_tests" | "replay" | "fitting";
}

/** `soFar` gives the part of the result that is ready. It is called only if somebody asks. */
export type OnProgress<Result = never> = (progress: Progress, soFar?: () => Result | Promise<Result>) => void;

export interface JobState<Result = unknown> extends Progress {
  so_far?: Result;
}

interface Run {
  job: string;
  actor: string;
  state(): Promise<JobState> | null;
}

const runsIn = perObject(() => new Set<Run>());

interface Asker {
  studio: Stores;
  actor: { name: string };
}

/** While the work runs, `stateOf` tells the same person how far it is. */
export async function tracked<Result>(
  { studio, actor }: Asker,
  job: Job,
  work: (onProgress: OnProgress<unknown>) => Promise<Result>,
): Promise<Result> {
  const run: Run = { job, actor: actor.name, state: () => null };
  runsIn(studio).add(run);
  try {
    return await work((progress, soFar) => {
      let state: Promise<JobState> | undefined;
      run.state = () => (state ??= Promise.resolve(soFar?.()).then((so_far) => ({ ...progress, so_far })));
    });
  } finally {
    runsIn(studio).delete(run);
  }
}

/** Of the person's latest run of the job. Null before its first step, and after its last. */
export function stateOf({ studio, actor }: Asker, job: string): Promise<JobState> | null {
  return [...runsIn(studio)].findLast((run) => run.actor === actor.name && run.job === job)?.state() ?? null;
}

/** For a suite's own `onProgress`. */
export function countingCases(step: Progress["step"], onProgress?: OnProgress): (count: Count) => void {
  return ({ done, total }) => onProgress?.({ step, done, total });
}

export type SharedWork<Result> = Promise<Result> & {
  follow(onProgress?: OnProgress<Result>): Promise<Result>;
};

/** For work that is cached, so that a request which joins it late is told its progress too. */
export function shared<Result>(
  work: (onProgress: OnProgress<Result>) => Promise<Result>,
): SharedWork<Result> {
  let followers: OnProgress<Result>[] | null = [];
  let last: Parameters<OnProgress<Result>> | undefined;
  const result = work((...report) => {
    last = report;
    for (const follower of followers ?? []) follower(...report);
  }).finally(() => {
    [followers, last] = [null, undefined];
  });
  function follow(onProgress?: OnProgress<Result>): Promise<Result> {
    if (onProgress) followers?.push(onProgress);
    if (last) onProgress?.(...last);
    return result;
  }
  return Object.assign(result, { follow });
}

interface ActiveRun {
  stop: AbortController;
  progress: Count;
  ended: Promise<void>;
}

type WithProgress = <Row extends { number: number; state: string }>(
  row: Row,
) => Row & { progress: Count | null };

const INTERRUPTED = { state: "broken", error: "The studio stopped before this run ended." } as const;

/** Jobs of one kind that outlive their request, by the numbers of their stored rows, which carry their progress. */
export class BackgroundRuns {
  private readonly activeIn = perObject(() => new Map<number, ActiveRun>());

  constructor(
    private readonly noun: string,
    private readonly mostAtOnce: number,
  ) {}

  expectRoom(studio: StoresAnd<"log">): void {
    if (this.activeIn(studio).size < this.mostAtOnce) return;
    const message = `${this.mostAtOnce} ${this.noun}s are under way. Wait for one to end, or cancel it.`;
    throw new StudioError("conflict", message);
  }

  /** `work` keeps the progress up to date, and saves how the run ended. */
  begin(
    studio: StoresAnd<"log">,
    number: number,
    work: (progress: Count, signal: AbortSignal) => Promise<void>,
  ): void {
    const active = this.activeIn(studio);
    const [stop, progress] = [new AbortController(), { done: 0, total: 0 }];
    const ended = work(progress, stop.signal)
      .catch((error: unknown) => {
        if (studio.database.$client.open)
          studio.log.error(
            { event: "run_not_saved", err: error },
            `The ${this.noun} ${number} was not saved.`,
          );
      })
      .finally(() => active.delete(number));
    active.set(number, { stop, progress, ended });
  }

  /** Call it before reading the rows, so that a run which ends during the read does not look interrupted. */
  progressNow(studio: StoresAnd<"log">): WithProgress {
    const active = new Map(this.activeIn(studio));
    return (row) => {
      if (row.state !== "running") return { ...row, progress: null };
      const run = active.get(row.number);
      return run ? { ...row, progress: { ...run.progress } } : { ...row, ...INTERRUPTED, progress: null };
    };
  }

  /** Does nothing to a run that has ended. */
  async cancel(studio: StoresAnd<"log">, number: number): Promise<void> {
    const run = this.activeIn(studio).get(number);
    run?.stop.abort();
    await run?.ended;
  }
}
