import type { EarlyOutcome } from "@/lib/domain/decision";
import { LIMITS } from "@/lib/domain/limits";
import { estimateTokens } from "./compose-prompt";

/** One call of the reply model. */
export interface ReplyCall<Part> {
  /** All that decides the reply. Two calls whose JSON of it is equal are the same call. */
  request: unknown;
  /** What the model is given to read, as far as it is text. */
  input: () => string;
  /** `judged` resolves once the selector has spoken. No tool may run before it, or after `signal` aborts. */
  open(signal: AbortSignal, judged: Promise<void>): AsyncIterable<Part>;
}

interface Options<Part> {
  /** What the model wrote in one part. */
  textOf: (part: Part) => string;
  now: () => number;
  signal?: AbortSignal;
}

/** A call whose parts are gathered, and shown to nobody, until it is released. */
class HeldCall<Part> {
  readonly request: string;
  readonly input: () => string;
  readonly startedAt: number;
  firstWordAt = Number.POSITIVE_INFINITY;
  written = "";
  hasFailed = false;
  private readonly stop = new AbortController();
  private readonly parts: Part[] = [];
  private readonly source: AsyncIterator<Part>;
  private readonly gathered: Promise<void>;
  private isHeld = true;
  private failure: unknown;
  private onJudged = (): void => undefined;

  constructor(call: ReplyCall<Part>, { textOf, now, signal }: Options<Part>) {
    this.request = JSON.stringify(call.request);
    this.input = call.input;
    this.startedAt = now();
    const judged = new Promise<void>((resolve) => {
      this.onJudged = resolve;
    });
    const stopped = signal ? AbortSignal.any([signal, this.stop.signal]) : this.stop.signal;
    this.source = call.open(stopped, judged)[Symbol.asyncIterator]();
    this.gathered = this.gather(textOf, now);
  }

  /** Past the longest message it stops reading, and the rest waits at the server. */
  private async gather(textOf: (part: Part) => string, now: () => number): Promise<void> {
    try {
      while (this.isHeld && this.written.length < LIMITS.message) {
        const { done, value } = await this.source.next();
        if (done) return;
        this.parts.push(value);
        this.written += textOf(value);
        if (this.written) this.firstWordAt = Math.min(this.firstWordAt, now());
      }
    } catch (error) {
      this.hasFailed = true;
      this.failure = error;
    }
  }

  async *release(): AsyncGenerator<Part, void> {
    this.isHeld = false;
    this.onJudged();
    try {
      yield* this.parts.splice(0);
      await this.gathered;
      yield* this.parts.splice(0);
      if (this.hasFailed) throw this.failure;
      yield* { [Symbol.asyncIterator]: () => this.source };
    } finally {
      this.cancel();
    }
  }

  cancel(): void {
    this.isHeld = false;
    this.stop.abort();
    this.onJudged();
    // It ends with the abort, which is no news.
    this.source.return?.().catch(() => undefined);
  }
}

/** Starts a reply on a guess while the selector judges, and lets it out only if the guess was right. */
export class EarlyReply<Part> {
  private outcome: EarlyOutcome | undefined;
  private held: HeldCall<Part> | undefined;
  private isSettled = false;

  constructor(private readonly options: Options<Part>) {}

  /** A turn has one guess, and none after its decision. */
  start(call: ReplyCall<Part>): void {
    if (!this.isSettled) this.held ??= new HeldCall(call, this.options);
  }

  /**
   * The parts of the call that was decided on: the held ones if it is the same call, and otherwise its own.
   * One that has already failed is not kept, as the selector's call may be what crowded it out.
   */
  settle(call: ReplyCall<Part>): AsyncIterable<Part> {
    const { held, options } = this;
    if (!held || held.hasFailed || held.request !== JSON.stringify(call.request)) {
      this.cancel();
      return call.open(options.signal ?? new AbortController().signal, Promise.resolve());
    }
    this.isSettled = true;
    const saved_ms = Math.round(Math.min(options.now(), held.firstWordAt) - held.startedAt);
    this.outcome = { kept: true, saved_ms, wasted_tokens: 0 };
    return held.release();
  }

  /** For the trace. It is empty until a call that was started has been kept or cancelled. */
  report(): { early?: EarlyOutcome } {
    return this.outcome ? { early: this.outcome } : {};
  }

  /** For a turn that will call no model after all. It does nothing to a reply that was kept. */
  cancel(): void {
    const { held, isSettled } = this;
    this.isSettled = true;
    if (isSettled || !held) return;
    held.cancel();
    this.outcome = { kept: false, saved_ms: 0, wasted_tokens: estimateTokens(held.input() + held.written) };
  }
}
