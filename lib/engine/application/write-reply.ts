import type { Message } from "@/lib/domain/conversation";
import { isModelError, type ModelFailure } from "@/lib/domain/model-failure";
import type { Service } from "@/lib/domain/service";
import type { ApplicationStage, ReplyStage } from "@/lib/domain/trace";
import type { ChatMessage, ChatModel, ReplyDelta } from "../ports";
import { ReplyGuard } from "./reply-guard";
import { SampleToolbox } from "./sample-toolbox";

const ALL_CUT: ModelFailure = {
  cause: "filtered",
  detail:
    "Every sentence of the reply held forbidden content and was cut; try again or reword the instruction.",
};

interface ReplyInput {
  application: Omit<ApplicationStage, "ms">;
  service: Service;
  messages: readonly Message[];
  signal: AbortSignal | undefined;
  /** `model` is empty for a fixed reply. */
  onDelta: (delta: ReplyDelta & { model: string }) => void;
}

/**
 * A guard's fixed reply, or else the model's, or else none. Whatever arrived is kept, and gets its required
 * wording, whether the model fails or the caller stops it.
 */
export async function writeReply(
  model: ChatModel | undefined,
  { application, service, messages, signal, onDelta }: ReplyInput,
): Promise<Omit<ReplyStage, "ms"> | undefined> {
  const { prompt, fixed_reply, checks, tools, budget } = application;
  const reply: Omit<ReplyStage, "ms"> = { model: null, text: "", reasoning: "", failure: null };
  function show(channel: ReplyDelta["channel"], text: string): void {
    if (!text) return;
    reply[channel] += text;
    onDelta({ channel, text, model: reply.model ?? "" });
  }

  if (fixed_reply) {
    show("text", fixed_reply.text);
    return reply;
  }
  if (!model) return undefined;

  const chat: ChatMessage[] = [
    { role: "system", content: prompt },
    ...messages.slice(budget.messages_cut).map(({ role, text }) => ({ role, content: text })),
  ];
  let guard = new ReplyGuard(checks);
  const { reply_model, reply_temperature: temperature } = service.live;
  const name = reply_model || model.name;
  reply.model = name;
  const toolbox = new SampleToolbox(service, tools);
  try {
    for await (const delta of model.streamReply({
      messages: chat,
      signal,
      toolbox,
      model: name,
      temperature,
    })) {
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
  if (reply.text.trim() === "" && guard.corrections.cut_sentences.length > 0) reply.failure ??= ALL_CUT;
  return {
    ...reply,
    corrections: guard.corrections,
    tool_calls: toolbox.calls,
    tools_unsupported: toolbox.unsupported,
  };
}
