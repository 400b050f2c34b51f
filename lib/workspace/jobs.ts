import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Stores, StoresAnd } from "./stores";

/** The jobs that outlive their request, and are kept as numbered rows. */
const STORED = {
  batch: { noun: "batch run", mostAtOnce: 2 },
  suite: { noun: "suite run", mostAtOnce: 4 },
};
type StoredKind = keyof typeof STORED;

/** Work that takes a while. After the colon comes the number or id of what it is about. */
export type Job =
  | "drafts"
  | "risks"
  | "findings"
  | `${"checks" | "impact" | "publication" | "rollback" | StoredKind}:${number}`
  | `${"calibration" | "draft-findings" | "overlap" | "pairs" | "mix-ups"}:${string}`;

export interface Count {
  done: number;
  total: number;
}

/** The count is left out of a step that cannot be counted. */
export interface Progress extends Partial<Count> {
  step:
    | "assessing"
    | "safety"
    | "checks"
    | "overlaps"
    | "own_tests"
    | "replay"
    | "fitting"
    | "tests"
    | "left_out";
}

/** `soFar` gives the part of the result that is ready. It is called only if somebody asks. */
export type OnProgress<Result = never> = (progress: Progress, soFar?: () => Result | Promise<Result>) => void;

export interface JobState<Result = unknown> extends Progress {
  so_far?: Result;
}

interface Run {
  job: string;
  actor: string;
  count: Count;
  stop: AbortController;
  ended?: Promise<unknown>;
  state(): Promise<JobState> | null;
}

const runsIn = perObject(() => new Set<Run>());

interface Asker {
  studio: Stores;
  actor: { name: string };
}

type Work<Result> = (onProgress: OnProgress<unknown>, signal: AbortSignal) => Promise<Result>;

/** While the work runs, `stateOf` tells the same person how far it is, and `cancel` aborts its signal. */
export async function tracked<Result>(
  { studio, actor }: Asker,
  job: Job,
  work: Work<Result>,
): Promise<Result> {
  const [count, stop] = [{ done: 0, total: 0 }, new AbortController()];
  const run: Run = { job, actor: actor.name, count, stop, state: () => null };
  runsIn(studio).add(run);
  try {
    const ended = work((progress, soFar) => {
      let state: Promise<JobState> | undefined;
      run.count = { done: progress.done ?? 0, total: progress.total ?? 0 };
      run.state = () => (state ??= Promise.resolve(soFar?.()).then((so_far) => ({ ...progress, so_far })));
    }, stop.signal);
    run.ended = ended;
    return await ended;
  } finally {
    runsIn(studio).delete(run);
  }
}

/** Waits for the job to end. Does nothing to one that has. */
export async function cancel(studio: Stores, job: Job): Promise<void> {
  const run = [...runsIn(studio)].find((one) => one.job === job);
  run?.stop.abort();
  await Promise.allSettled([run?.ended]);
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

export function expectRoom(studio: Stores, kind: StoredKind): void {
  const { noun, mostAtOnce } = STORED[kind];
  if ([...runsIn(studio)].filter(({ job }) => job.startsWith(`${kind}:`)).length < mostAtOnce) return;
  throw new StudioError(
    "conflict",
    `${mostAtOnce} ${noun}s are under way. Wait for one to end, or cancel it.`,
  );
}

/** `tracked`, with nobody waiting. The work saves how it ended in its row. */
export function inBackground(
  studio: StoresAnd<"log">,
  kind: StoredKind,
  { number, author }: { number: number; author: string },
  work: Work<void>,
): void {
  tracked({ studio, actor: { name: author } }, `${kind}:${number}`, work).catch((err: unknown) => {
    if (!studio.database.$client.open) return;
    studio.log.error({ event: "run_not_saved", err }, `The ${STORED[kind].noun} ${number} was not saved.`);
  });
}

const INTERRUPTED = { state: "broken", error: "The studio stopped before this run ended." } as const;

/** Call it before reading the rows, so that a run which ends during the read does not look interrupted. */
export function progressNow(studio: Stores, kind: StoredKind) {
  const runs = [...runsIn(studio)];
  return <Row extends { number: number; state: string }>(row: Row): Row & { progress: Count | null } => {
    if (row.state !== "running") return { ...row, progress: null };
    const run = runs.find(({ job }) => job === `${kind}:${row.number}`);
    return run ? { ...row, progress: run.count } : { ...row, ...INTERRUPTED, progress: null };
  };
}
