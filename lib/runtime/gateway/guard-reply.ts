import { ALL_CUT, type ModelFailure } from "@/lib/domain/model-failure";
import { isOverrideStop } from "@/lib/domain/spectrum";
import type { ReplyStage, Trace } from "@/lib/domain/trace";
import type { Plan } from "@/lib/engine";
import { modelError } from "@/lib/models/chat/failures";
import { mayOmitOpeningTag, type OpeningTag } from "@/lib/models/chat/opening-tag";
import { type Choice, RelayError, type Relayed } from "@/lib/models/chat/relay";
import type { ChatRequest } from "./chat-request";
import { ChoiceGuard } from "./choice-guard";
import { ReasoningFilter } from "./reasoning-filter";

const CALLING = ["tool_calls", "function_call"];

/** A safety override is in force and has words that the user must get, whatever happens upstream. */
export function mustAnswer({ selection, application }: Plan): boolean {
  const isSafetyOverride = selection.selected.some(
    ({ safeguard, stop }) => safeguard && isOverrideStop(stop),
  );
  return isSafetyOverride && application.checks.required_wording.length > 0;
}

/** Enforces a turn on what comes from upstream. */
export class GuardedReply {
  failure: ModelFailure | null = null;
  /** The caller got an error, and so may send the same request again. */
  hasThrown = false;
  private readonly choices = new Map<number, ChoiceGuard>();
  private latest: Relayed | undefined;
  private readonly field: "message" | "delta";

  constructor(
    private readonly request: ChatRequest,
    private readonly trace: Trace,
    private readonly barred: ReadonlySet<string>,
    private readonly openingTag: OpeningTag,
    private readonly model: string | null,
  ) {
    this.field = request.stream ? "delta" : "message";
  }

  get callsTools(): boolean {
    return [...this.choices.values()].some(({ callsTools }) => callsTools);
  }

  /** The first choice, for the trace. */
  outcome(): Omit<ReplyStage, "ms"> {
    const { text, corrections } = this.guardOf(0);
    return { model: this.model, text, reasoning: "", failure: this.failure, corrections };
  }

  async *follow(parts: AsyncIterable<Relayed>): AsyncGenerator<Relayed, void> {
    let identity = {};
    try {
      for await (const part of parts) {
        identity = { id: part.id, created: part.created };
        this.latest = part;
        yield { ...part, choices: part.choices.map((choice) => this.guard(choice)) };
      }
    } catch (error) {
      if (!(error instanceof RelayError)) throw error;
      this.failure = error.failure;
      const isRescued = mustAnswer(this.trace);
      this.hasThrown = !isRescued;
      if (!isRescued && this.choices.size === 0) throw error;
      this.guardOf(0);
      const rest = this.endOpenChoices(isRescued ? "stop" : null);
      if (rest.length > 0) yield { ...identity, choices: rest };
      if (!isRescued) throw error;
    }
    const rest = this.endOpenChoices("stop");
    if (rest.length > 0) yield { ...identity, choices: rest };
  }

  private endOpenChoices(finish_reason: string | null): Choice[] {
    return [...this.choices]
      .filter(([, guard]) => !guard.ended)
      .map(([index, guard]) => ({
        index,
        [this.field]: guard.pass({ role: "assistant" }, "cut_short"),
        finish_reason,
      }));
  }

  private guardOf(index: number): ChoiceGuard {
    const guard =
      this.choices.get(index) ??
      new ChoiceGuard(
        this.request,
        this.trace.application.checks,
        this.barred,
        new ReasoningFilter(this.openingTag, () => mayOmitOpeningTag(this.model, this.latest)),
      );
    this.choices.set(index, guard);
    return guard;
  }

  private guard(choice: Choice): Choice {
    const guard = this.guardOf(choice.index);
    const reason = choice.finish_reason || null;
    const isFiltered = reason === "content_filter";
    if (isFiltered) this.failure = modelError("filtered").failure;
    const isCutShort = isFiltered || reason === "length";
    const given =
      this.field === "message" ? { role: "assistant", content: null, ...choice.message } : choice.delta;
    const ending = isCutShort ? "cut_short" : "finished";
    // Clients hide or throw away a reply that is marked as filtered or refused.
    const isRescued = mustAnswer(this.trace) && (isFiltered || Boolean(given?.refusal));
    const said = guard.pass(
      { ...given, ...(isRescued && { refusal: null }) },
      this.field === "message" || reason !== null ? ending : undefined,
    );
    if (guard.isCutToNothing) this.failure ??= ALL_CUT;
    const callsNothing = CALLING.includes(reason ?? "") && !guard.callsTools;
    const isWhole = callsNothing || (isRescued && isFiltered) || (isCutShort && guard.isReplaced);
    // They spell out every token, those that were cut too.
    const logprobs = this.trace.application.checks.forbidden_content.length > 0 && { logprobs: null };
    return { ...choice, ...logprobs, [this.field]: said, finish_reason: isWhole ? "stop" : reason };
  }
}
