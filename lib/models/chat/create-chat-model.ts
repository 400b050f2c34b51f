import type { ChatModel } from "@/lib/engine/ports";
import { answerJson } from "./answer-json";
import { type ChatModelConfig, connect } from "./connection";
import { streamReply } from "./stream-reply";

/** A model on any OpenAI-compatible server. Keep the instance: it remembers what its server refuses. */
export function createChatModel(config: ChatModelConfig): ChatModel {
  const connection = connect(config);
  return {
    name: config.model,
    answerJson: (request) => answerJson(connection, request),
    streamReply: (request) => streamReply(connection, request),
  };
}
