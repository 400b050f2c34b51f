import { LIMITS } from "@/lib/domain/limits";
import { ModelError } from "@/lib/domain/model-failure";
import type { ChatRequest, ReplyDelta } from "@/lib/engine/ports";
import type { Connection } from "./connection";
import { modelError, toModelError } from "./failures";
import { type Choice, readChoice } from "./read-choice";
import { ThinkSplitter } from "./think-tags";

export async function* streamReply(connection: Connection, request: ChatRequest): AsyncGenerator<ReplyDelta> {
  let hasText = false;
  for await (const delta of splitChannels(connection, streamChoices(connection, request))) {
    hasText ||= delta.channel === "text";
    yield delta;
  }
  if (!hasText) {
    throw new ModelError("unreadable", "The model sent an empty reply; try again or use another model.");
  }
}

async function* splitChannels(
  connection: Connection,
  choices: AsyncIterable<Choice>,
): AsyncGenerator<ReplyDelta> {
  const splitter = new ThinkSplitter(connection.omitsOpeningTag);
  for await (const { content, reasoning } of choices) {
    if (reasoning) yield { channel: "reasoning", text: reasoning };
    yield* splitter.push(content);
  }
  yield* splitter.end();
  connection.omitsOpeningTag ||= splitter.sawLoneClosingTag;
}

/** Ends quietly only when the model finished its reply. */
async function* streamChoices({ client, config }: Connection, request: ChatRequest): AsyncGenerator<Choice> {
  const silence = new AbortController();
  const signal = request.signal ? AbortSignal.any([request.signal, silence.signal]) : silence.signal;
  const startTimer = (): NodeJS.Timeout => setTimeout(() => silence.abort(), config.timeoutMs);
  let timer = startTimer();
  let size = 0;
  try {
    const chunks = await client.chat.completions.create(
      { model: config.model, messages: request.messages, stream: true },
      { signal },
    );
    for await (const chunk of chunks) {
      signal.throwIfAborted();
      const choice = readChoice(chunk);
      if (!choice) continue;

      const length = choice.content.length + choice.reasoning.length;
      size += length;
      if (size > LIMITS.message) {
        throw new ModelError("cut_off", "The reply ran on too long and was stopped; try another model.");
      }
      // Empty chunks do not count as progress, and a slow reader does not count against the model.
      if (length > 0) {
        clearTimeout(timer);
        yield choice;
        timer = startTimer();
      }
      if (choice.finishReason === "length") throw modelError("cut_off");
      if (choice.finishReason) return;
    }
    // The client ends its loop without an error both on an abort and when the server hangs up.
    throw modelError(size > 0 ? "cut_off" : "unreadable");
  } catch (error) {
    request.signal?.throwIfAborted();
    throw silence.signal.aborted ? modelError("timeout") : toModelError(error, config.apiKey);
  } finally {
    clearTimeout(timer);
  }
}
