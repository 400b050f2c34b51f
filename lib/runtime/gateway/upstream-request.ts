import type { Service } from "@/lib/domain/service";
import { estimateTokens, isOffered } from "@/lib/engine/light";
import { type ChatRequest, isSystem, type ToolRef, textOf, toolName } from "./chat-request";
import type { ChatPlan } from "./chat-turn";
import { fitHistory } from "./fit-history";

/** OpenAI refuses JSON mode unless a message says "JSON", and the caller's system message may have been the one. */
const JSON_MODE_NOTE = "Answer with one JSON object.";

/** The service's tools that the agent may not have now. A tool that the service does not list is the caller's affair. */
export function barredTools(service: Service, { trace, conversation }: ChatPlan): Set<string> {
  const called = conversation.sequel.flatMap(({ tool_calls, function_call }) => [
    ...(tool_calls ?? []).map(toolName),
    function_call?.name,
  ]);
  const allowed = trace.application.tools
    .filter(isOffered)
    .filter(({ name, confirmation }) => !(confirmation?.lasts === "one_call" && called.includes(name)))
    .map(({ name }) => name);
  return new Set(service.tools.map(({ name }) => name).filter((name) => !allowed.includes(name)));
}

/** Servers refuse an empty list of tools, and a choice of one that is not listed. */
function toolFields(request: ChatRequest, barred: ReadonlySet<string>): Partial<ChatRequest> {
  const isAllowed = (tool: ToolRef): boolean => !barred.has(toolName(tool) ?? "");
  const tools = request.tools?.filter(isAllowed) ?? [];
  const functions = request.functions?.filter((named) => isAllowed({ function: named })) ?? [];

  function toolChoice({ tool_choice: choice }: ChatRequest): ChatRequest["tool_choice"] {
    if (!choice || typeof choice === "string") return choice;
    if (!choice.allowed_tools) return isAllowed(choice) ? choice : undefined;
    const left = choice.allowed_tools.tools.filter(isAllowed);
    return left.length > 0 ? { ...choice, allowed_tools: { ...choice.allowed_tools, tools: left } } : "none";
  }

  const { function_call } = request;
  const choosesBarred = typeof function_call === "object" && !isAllowed({ function: function_call });
  return {
    ...(tools.length > 0
      ? { tools, tool_choice: toolChoice(request) }
      : { tools: undefined, tool_choice: undefined, parallel_tool_calls: undefined }),
    functions: functions.length > 0 ? functions : undefined,
    function_call: functions.length > 0 && !choosesBarred ? function_call : undefined,
  };
}

/** The caller's request under the turn's prompt, history budget and tools. It has one system message, first. */
export function applyTurn(
  request: ChatRequest,
  service: Service,
  { trace, conversation }: ChatPlan,
  barred: ReadonlySet<string>,
): ChatRequest {
  const { prompt, budget } = trace.application;
  const kept = service.live.keep_system_message ? request.messages.filter(isSystem).map(textOf) : [];
  const first = budget.messages_cut > 0 ? conversation.positions[budget.messages_cut] : 0;
  const history = request.messages.slice(first).filter((message) => !isSystem(message));
  const note = request.response_format?.type === "json_object" && JSON_MODE_NOTE;
  const system = { role: "system", content: [...kept, prompt, note].filter(Boolean).join("\n\n") } as const;
  const messages = [system, ...fitHistory(history, budget.limit - estimateTokens(system.content))];
  const temperature = service.live.reply_temperature ?? request.temperature;
  return { ...request, ...toolFields(request, barred), temperature, messages };
}
