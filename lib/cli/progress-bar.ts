import { Presets, SingleBar } from "cli-progress";

/** Drawn on standard error, and only if that is a terminal. It appears with the first update. */
export class ProgressBar {
  private readonly bar: SingleBar;

  constructor(label: string) {
    const format = `${label} {bar} {percentage}%`;
    this.bar = new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true }, Presets.rect);
  }

  readonly update = (done: number, total: number): void => {
    if (!this.bar.isActive) this.bar.start(total, done);
    this.bar.setTotal(total);
    this.bar.update(done);
  };

  stop(): void {
    this.bar.stop();
  }
}

export async function withProgressBar<Result>(
  label: string,
  work: (bar: ProgressBar) => Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar(label);
  try {
    return await work(bar);
  } finally {
    bar.stop();
  }
}
