import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { ModelError } from "@/lib/domain/model-failure";
import type { ReplyDelta, ReplyRequest } from "@/lib/engine";
import type { Connection } from "./connection";
import type { Choice } from "./read-choice";
import type { CallPiece } from "./said";
import { streamChoices } from "./stream-choices";
import { ThinkSplitter } from "./think-tags";
import { answerCalls, joinCalls } from "./tool-calls";

const TOOL_ROUNDS = 4;

export async function* streamReply(
  connection: Connection,
  request: ReplyRequest,
): AsyncGenerator<ReplyDelta> {
  const messages: ChatCompletionMessageParam[] = [...request.messages];
  let written = "";
  for (let round = 0; ; round++) {
    const mustAnswer = round === TOOL_ROUNDS;
    const choices = streamChoices(connection, { ...request, messages, mustAnswer });
    const pieces: CallPiece[] = [];
    let said = "";
    for await (const delta of splitChannels(connection, choices, pieces)) {
      if (delta.retracts) {
        yield { ...delta, text: written };
        written = said = "";
      } else if (delta.channel === "text") {
        const text = written !== "" && said === "" ? `\n\n${delta.text}` : delta.text;
        said += delta.text;
        written += text;
        yield { ...delta, text };
      } else yield delta;
    }
    if (pieces.length === 0 || !request.toolbox) break;
    if (mustAnswer) {
      throw new ModelError("cut_off", "The model kept calling tools and was stopped; try another model.");
    }
    await request.judged;
    request.signal?.throwIfAborted();
    messages.push(...answerCalls(joinCalls(pieces), said, request.toolbox, round));
  }
  if (written === "") {
    throw new ModelError("unreadable", "The model sent an empty reply; try again or use another model.");
  }
}

/** Yields text and reasoning, and collects the pieces of tool calls in `pieces`. */
async function* splitChannels(
  connection: Connection,
  choices: AsyncIterable<Choice>,
  pieces: CallPiece[],
): AsyncGenerator<ReplyDelta> {
  const splitter = new ThinkSplitter(connection.omitsOpeningTag);
  for await (const { content, reasoning, calls } of choices) {
    pieces.push(...calls);
    if (reasoning) yield { channel: "reasoning", text: reasoning };
    yield* splitter.push(content);
  }
  yield* splitter.end();
  connection.omitsOpeningTag ||= splitter.sawLoneClosingTag;
}
