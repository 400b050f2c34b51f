import { APIError } from "openai";
import type { ChatCompletionMessageParam, ChatCompletionTool } from "openai/resources/chat/completions";
import type { Toolbox } from "@/lib/engine/ports";
import { causeOf } from "./failures";
import type { CallPiece } from "./read-choice";

const CALLS_PER_ROUND = 8;

/** The studio's tools declare no parameters, so a model may pass any. */
export function declareTools(offered: Toolbox["offered"]): ChatCompletionTool[] {
  return offered.map(({ name, description }) => ({
    type: "function",
    function: { name, description, parameters: { type: "object", properties: {} } },
  }));
}

/** Servers word a refusal of tools in many ways, so any bad request is worth one try without them. */
export function mayRefuseTools(error: unknown): boolean {
  if (!(error instanceof APIError) || causeOf(error) !== "rejected") return false;
  return error.status === 400 || error.status === 422 || blamesTools(error);
}

export function blamesTools(error: unknown): boolean {
  return error instanceof APIError && /tool|function/i.test(`${error.param ?? ""} ${error.message}`);
}

/** Some servers number their calls and some give each an id, so a change in either begins a new one. */
export function joinCalls(pieces: readonly CallPiece[]): CallPiece[] {
  const calls: CallPiece[] = [];
  for (const piece of pieces) {
    const call = calls.findLast(({ index, id }) => index === piece.index && (!piece.id || piece.id === id));
    if (!call) calls.push({ ...piece });
    else {
      call.name ||= piece.name;
      call.arguments += piece.arguments;
    }
  }
  return calls.slice(0, CALLS_PER_ROUND);
}

/** Runs the calls, and returns the messages that tell the model what came of them. */
export function answerCalls(
  calls: readonly CallPiece[],
  said: string,
  toolbox: Toolbox,
  round: number,
): ChatCompletionMessageParam[] {
  const made = calls.map(({ id, name, arguments: given }, position) => ({
    id: id || `call_${round}_${position}`,
    type: "function" as const,
    function: { name, arguments: given || "{}" },
  }));
  return [
    { role: "assistant", content: said || null, tool_calls: made },
    ...made.map((call) => ({
      role: "tool" as const,
      tool_call_id: call.id,
      content: toolbox.run(call.function),
    })),
  ];
}
