import type { Message } from "@/lib/domain/conversation";
import { ALL_CUT, isModelError } from "@/lib/domain/model-failure";
import type { Service } from "@/lib/domain/service";
import type { ApplicationStage, ReplyStage } from "@/lib/domain/trace";
import type { ChatMessage, ChatModel, ReplyDelta } from "../ports";
import { EarlyReply, type ReplyCall } from "./early-reply";
import { isAllCut, ReplyGuard } from "./reply-guard";
import { SampleToolbox } from "./sample-toolbox";

type Application = Omit<ApplicationStage, "ms">;

interface WriterInput {
  model: ChatModel | undefined;
  messages: readonly Message[];
  signal: AbortSignal | undefined;
  now: () => number;
}

/** Writes one turn's reply. */
export class ReplyWriter {
  private readonly early: EarlyReply<ReplyDelta>;
  /** That of the last call to be opened, which is the one that is shown. */
  private toolbox: SampleToolbox | undefined;

  constructor(private readonly input: WriterInput) {
    this.early = new EarlyReply({ ...input, textOf: ({ text }) => text });
  }

  /** Starts on a guess. `write` goes on from there if it is given the same prompt and tools. */
  startEarly(service: Service, application: Application): void {
    if (this.input.model) this.early.start(this.callOf(this.input.model, service, application));
  }

  cancelEarly(): void {
    this.early.cancel();
  }

  /**
   * A guard's fixed reply, or else the model's, or else none. Whatever arrived is kept, and gets its required
   * wording, whether the model fails or the caller stops it. `onDelta`'s `model` is empty for a fixed reply.
   */
  async write(
    service: Service,
    application: Application,
    onDelta: (delta: ReplyDelta & { model: string }) => void,
  ): Promise<Omit<ReplyStage, "ms"> | undefined> {
    const { model, signal } = this.input;
    const { fixed_reply, checks } = application;
    const reply: Omit<ReplyStage, "ms"> = { model: null, text: "", reasoning: "", failure: null };
    function show(channel: ReplyDelta["channel"], text: string): void {
      if (!text) return;
      reply[channel] += text;
      onDelta({ channel, text, model: reply.model ?? "" });
    }

    if (fixed_reply) {
      this.early.cancel();
      show("text", fixed_reply.text);
      return { ...reply, ...this.early.report() };
    }
    if (!model) return undefined;

    let guard = new ReplyGuard(checks);
    const name = service.live.reply_model || model.name;
    reply.model = name;
    try {
      for await (const delta of this.early.settle(this.callOf(model, service, application))) {
        const { channel, text, retracts } = delta;
        if (retracts) {
          guard = new ReplyGuard(checks);
          reply.text = "";
          reply.reasoning += text;
          onDelta({ ...delta, model: name });
        } else show(channel, channel === "text" ? guard.push(text) : text);
      }
    } catch (error) {
      if (isModelError(error)) reply.failure = error.failure;
      else if (!signal?.aborted) throw error;
    }
    show("text", guard.end());
    if (isAllCut(reply.text, guard.corrections)) reply.failure ??= ALL_CUT;
    return {
      ...reply,
      corrections: guard.corrections,
      tool_calls: this.toolbox?.calls,
      tools_unsupported: this.toolbox?.unsupported,
      ...this.early.report(),
    };
  }

  private callOf(
    model: ChatModel,
    service: Service,
    { prompt, tools, budget }: Application,
  ): ReplyCall<ReplyDelta> {
    const messages: ChatMessage[] = [
      { role: "system", content: prompt },
      ...this.input.messages.slice(budget.messages_cut).map(({ role, text }) => ({ role, content: text })),
    ];
    const { reply_model, reply_temperature: temperature } = service.live;
    return {
      request: { messages, tools },
      input: () => messages.map(({ content }) => content).join(""),
      open: (signal, judged) => {
        const toolbox = new SampleToolbox(service, tools);
        this.toolbox = toolbox;
        return model.streamReply({
          messages,
          signal,
          toolbox,
          judged,
          model: reply_model || model.name,
          temperature,
        });
      },
    };
  }
}
