import { StudioError } from "@/lib/domain/errors";

export const DEFAULT_MAX_TURNS = 64;

/** Bounds the work in hand. What does not fit is refused at once, so that no queue grows. */
export class Admission {
  active = 0;

  constructor(readonly limit: number) {}

  refuseIfFull(): void {
    if (this.active < this.limit) return;
    throw new StudioError("unavailable", "This server is at its limit. Try again in a moment.");
  }

  /** Takes a place. Call the result to give it back; more calls do nothing. */
  enter(): () => void {
    this.refuseIfFull();
    this.active++;
    let left = false;
    return () => {
      if (!left) this.active--;
      left = true;
    };
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const leave = this.enter();
    try {
      return await work();
    } finally {
      leave();
    }
  }
}
