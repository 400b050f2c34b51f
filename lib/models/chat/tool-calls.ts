import { APIError } from "openai";
import type { ChatCompletionMessageParam, ChatCompletionTool } from "openai/resources/chat/completions";
import { parseJson } from "@/lib/domain/parse-json";
import type { Toolbox } from "@/lib/engine";
import { causeOf } from "./failures";
import type { CallPiece } from "./said";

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

function nameOf(call: CallPiece): string {
  return call.function?.name || call.custom?.name || "";
}

function argumentsOf(call: CallPiece): string {
  return call.function?.arguments ?? call.custom?.input ?? "";
}

/** Servers may give all calls one index or none, repeat a call's name in each piece, or give each piece a new id. */
function continues(call: CallPiece, piece: CallPiece): boolean {
  const [name, isOtherId] = [nameOf(piece), Boolean(piece.id && call.id && piece.id !== call.id)];
  if (name && nameOf(call) && (isOtherId || name !== nameOf(call))) return false;
  const mayBegin = isOtherId || (name !== "" && argumentsOf(piece).startsWith("{"));
  return !mayBegin || parseJson(argumentsOf(call)) === undefined;
}

function extended(call: CallPiece, piece: CallPiece): CallPiece {
  const [name, given] = [nameOf(call) || nameOf(piece), argumentsOf(call) + argumentsOf(piece)];
  const added = Object.fromEntries(Object.entries(piece).filter(([field, value]) => value && !call[field]));
  const body = call.custom ? { custom: { name, input: given } } : { function: { name, arguments: given } };
  return { ...call, ...added, ...body };
}

/** The whole calls of a stream, with any fields that the server added to them. */
export function joinCalls(pieces: readonly CallPiece[]): CallPiece[] {
  const calls: CallPiece[] = [];
  for (const piece of pieces) {
    const atIndex = calls.filter(({ index }) => index === (piece.index ?? index));
    const call = atIndex.findLast(({ id }) => id && id === piece.id) ?? atIndex.at(-1);
    if (call && continues(call, piece)) calls[calls.indexOf(call)] = extended(call, piece);
    else calls.push(piece);
  }
  return calls;
}

/** Runs the calls, and returns the messages that tell the model what came of them. */
export function answerCalls(
  calls: readonly CallPiece[],
  said: string,
  toolbox: Toolbox,
  round: number,
): ChatCompletionMessageParam[] {
  const made = calls.slice(0, CALLS_PER_ROUND).map((call, position) => ({
    id: call.id || `call_${round}_${position}`,
    type: "function" as const,
    function: { name: nameOf(call), arguments: argumentsOf(call) || "{}" },
    // Gemini signs its calls here, and refuses a history that lacks the signature.
    extra_content: call.extra_content,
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
