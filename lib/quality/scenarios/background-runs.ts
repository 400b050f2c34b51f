import { perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { Studio } from "@/lib/workspace/studio";

export interface Progress {
  done: number;
  total: number;
}

interface ActiveRun {
  stop: AbortController;
  progress: Progress;
  ended: Promise<void>;
}

type WithProgress = <Row extends { number: number; state: string }>(
  row: Row,
) => Row & { progress: Progress | null };

const INTERRUPTED = { state: "broken", error: "The studio stopped before this run ended." } as const;

/** The runs of one kind that are under way, by their numbers. */
export class BackgroundRuns {
  private readonly activeIn = perObject(() => new Map<number, ActiveRun>());

  constructor(
    private readonly noun: string,
    private readonly mostAtOnce: number,
  ) {}

  expectRoom(studio: Studio): void {
    if (this.activeIn(studio).size < this.mostAtOnce) return;
    const message = `${this.mostAtOnce} ${this.noun}s are under way. Wait for one to end, or cancel it.`;
    throw new StudioError("conflict", message);
  }

  /** `work` keeps the progress up to date, and saves how the run ended. */
  begin(
    studio: Studio,
    number: number,
    work: (progress: Progress, signal: AbortSignal) => Promise<void>,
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
  progressNow(studio: Studio): WithProgress {
    const active = new Map(this.activeIn(studio));
    return (row) => {
      if (row.state !== "running") return { ...row, progress: null };
      const run = active.get(row.number);
      return run ? { ...row, progress: { ...run.progress } } : { ...row, ...INTERRUPTED, progress: null };
    };
  }

  /** Does nothing to a run that has ended. */
  async cancel(studio: Studio, number: number): Promise<void> {
    const run = this.activeIn(studio).get(number);
    run?.stop.abort();
    await run?.ended;
  }
}
