import { cached } from "@/lib/domain/cache";
import type { ChatModel } from "@/lib/engine";
import { answerJson } from "./answer-json";
import { type ChatModelConfig, type Connection, connect } from "./connection";
import { streamReply } from "./stream-reply";

/** A model on any OpenAI-compatible server. Keep the instance: it remembers what its server refuses. */
export function createChatModel(config: ChatModelConfig): ChatModel {
  const connections = new Map<string, Connection>();
  function connectionTo(model = config.model): Connection {
    return cached(connections, model, () => connect({ ...config, model }));
  }
  return {
    name: config.model,
    answerJson: (request) => answerJson(connectionTo(), request),
    streamReply: (request) => streamReply(connectionTo(request.model), request),
  };
}
