import { z } from "zod";
import { StudioError } from "@/lib/domain/errors";
import type { Settings } from "@/lib/domain/settings";
import { connect } from "@/lib/models/chat/connection";
import { modelError, toModelError } from "@/lib/models/chat/failures";

const TIMEOUT_MS = 10_000;

const modelsSchema = z.array(z.object({ id: z.string().min(1) }));
/** Some servers give the list with nothing around it. */
const answerSchema = z.union([z.object({ data: modelsSchema }).transform(({ data }) => data), modelsSchema]);

/** The names that the chat server of these settings offers, in order. */
export async function listChatModels({ chat_base_url, chat_api_key }: Settings): Promise<string[]> {
  const { client } = connect({
    baseUrl: chat_base_url,
    apiKey: chat_api_key,
    model: "",
    timeoutMs: TIMEOUT_MS,
  });
  // Anthropic lists its models in its own API only, and not in the compatible one.
  const headers = client.baseURL.startsWith("https://api.anthropic.com/")
    ? { "x-api-key": chat_api_key, "anthropic-version": "2023-06-01", authorization: null }
    : {};
  try {
    const answer = answerSchema.safeParse(await client.get("/models", { headers, timeout: TIMEOUT_MS }));
    if (!answer.success) throw modelError("unreadable");
    return [...new Set(answer.data.map(({ id }) => id))].sort();
  } catch (error) {
    throw new StudioError("invalid", toModelError(error, chat_api_key).message);
  }
}
