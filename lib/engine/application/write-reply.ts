import type { Message } from "@/lib/domain/conversation";
import { isModelError } from "@/lib/domain/model-failure";
import type { ReplyStage } from "@/lib/domain/trace";
import type { ChatMessage, ChatModel, ReplyDelta } from "../ports";

interface ReplyRequest {
  prompt: string;
  messages: readonly Message[];
  signal: AbortSignal | undefined;
  onDelta: (delta: ReplyDelta) => void;
}

/** Whatever arrived is kept, whether the model fails or the caller stops it. */
export async function writeReply(
  model: ChatModel,
  { prompt, messages, signal, onDelta }: ReplyRequest,
): Promise<Omit<ReplyStage, "ms">> {
  const reply: Omit<ReplyStage, "ms"> = { model: model.name, text: "", reasoning: "", failure: null };
  const chat: ChatMessage[] = [
    { role: "system", content: prompt },
    ...messages.map(({ role, text }) => ({ role, content: text })),
  ];
  try {
    for await (const delta of model.streamReply({ messages: chat, signal })) {
      reply[delta.channel] += delta.text;
      onDelta(delta);
    }
  } catch (error) {
    if (isModelError(error)) reply.failure = error.failure;
    else if (!signal?.aborted) throw error;
  }
  return reply;
}
