import { z } from "zod";
import { LIMITS } from "@/lib/domain/limits";
import { passiveSchema, turnContextSchema } from "@/lib/runtime/turn-contract";
import type { JsonSchema } from "./guard-json";

const contentSchema = z.union(
  [z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))],
  "must be text or a list of content parts",
);

const namedSchema = z.looseObject({ name: z.string().nullish() });

/** A tool, a call of one, or a choice of one: all three name it in the same place. */
const toolRefSchema = z.looseObject({
  function: namedSchema.nullish(),
  custom: namedSchema.nullish(),
});
export type ToolRef = z.infer<typeof toolRefSchema>;

const chatMessageSchema = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool", "function"]),
  content: contentSchema.nullish(),
  tool_calls: z.array(toolRefSchema).nullish(),
  function_call: namedSchema.nullish(),
});
export type ChatMessage = z.infer<typeof chatMessageSchema>;

/** Only what the gateway reads is checked. Every other field goes upstream as it came. */
export const chatRequestSchema = z.looseObject({
  model: z.string("must name a service").min(1, "must name a service"),
  messages: z.array(chatMessageSchema).min(1, "cannot be empty"),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.int().min(1).max(128).nullish(),
  tools: z.array(toolRefSchema).nullish(),
  tool_choice: z
    .union([
      z.string(),
      toolRefSchema.extend({ allowed_tools: z.looseObject({ tools: z.array(toolRefSchema) }).optional() }),
    ])
    .nullish(),
  functions: z.array(namedSchema).nullish(),
  function_call: z.union([z.string(), namedSchema]).nullish(),
  response_format: z
    .looseObject({
      type: z.string(),
      json_schema: z.looseObject({ schema: z.looseObject({}).nullish() }).nullish(),
    })
    .nullish(),
  studio: turnContextSchema.extend({ passive: passiveSchema }).nullish(),
});
export type ChatRequest = z.infer<typeof chatRequestSchema>;

/** OpenAI has two names for it. Whatever else they hold is upstream's to refuse. */
function userNames({ user, safety_identifier }: ChatRequest): string[] {
  return [safety_identifier, user].flatMap((name) => (typeof name === "string" && name.trim() ? name : []));
}

/** A key that tells one user from another. */
export function endUserOf(request: ChatRequest): string | undefined {
  const names = userNames(request);
  return names.length > 0 ? JSON.stringify(names) : undefined;
}

/** What a person looks the user up by. `user` is preferred, since the other is often a hash. */
export function shownUserOf(request: ChatRequest): string | undefined {
  const name = userNames(request).at(-1);
  // The cut can split a character.
  return name?.slice(0, LIMITS.endUser).replace(/\p{Surrogate}$/u, "");
}

export function toolName(tool: ToolRef): string | undefined {
  return tool.function?.name ?? tool.custom?.name ?? undefined;
}

/** Undefined unless the reply is to be JSON. */
export function jsonSchemaOf({ response_format: format }: ChatRequest): JsonSchema | undefined {
  return format?.type.startsWith("json") ? (format.json_schema?.schema ?? {}) : undefined;
}

export function parametersOf({ tools, functions }: ChatRequest, name: string): JsonSchema {
  const declared = [...(tools ?? []).map((tool) => tool.function), ...(functions ?? [])];
  return z.looseObject({}).safeParse(declared.find((one) => one?.name === name)?.parameters).data ?? {};
}

/** Images, audio and files go upstream unread. */
export function textOf({ content }: ChatMessage): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap(({ text }) => text ?? []).join("\n");
}

export function isSystem({ role }: ChatMessage): boolean {
  return role === "system" || role === "developer";
}

export function isResult({ role }: ChatMessage): boolean {
  return role === "tool" || role === "function";
}

/** The model's server runs such tools itself, so sending the request is already using them. */
export function hasHostedTools({ tools, web_search_options, plugins }: ChatRequest): boolean {
  return Boolean(web_search_options || plugins || tools?.some((tool) => toolName(tool) === undefined));
}
