import { z } from "zod";
import type { Relayed } from "@/lib/models/chat/relay";
import type { CallPiece } from "@/lib/models/chat/said";
import { joinCalls } from "@/lib/models/chat/tool-calls";
import type { OpenAiError } from "../errors";
import type { Writer } from "../respond";
import { MESSAGE_PREFIX, newId, packId } from "./ids";
import type { ResponsesRequest } from "./request";

const INCOMPLETE = new Map([
  ["length", "max_output_tokens"],
  ["content_filter", "content_filter"],
]);

const count = z.number().catch(0);
const usageSchema = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count,
    prompt_tokens_details: z
      .object({ cached_tokens: count, cache_write_tokens: count })
      .catch({ cached_tokens: 0, cache_write_tokens: 0 }),
    completion_tokens_details: z.object({ reasoning_tokens: count }).catch({ reasoning_tokens: 0 }),
  })
  .transform((usage) => ({
    input_tokens: usage.prompt_tokens,
    input_tokens_details: usage.prompt_tokens_details,
    output_tokens: usage.completion_tokens,
    output_tokens_details: usage.completion_tokens_details,
    total_tokens: usage.total_tokens,
  }));

/** The message that is being written. */
interface Draft {
  id: string;
  kind: "output_text" | "refusal";
  text: string;
}

function partOf({ kind, text }: Draft): object {
  return kind === "refusal"
    ? { type: kind, refusal: text }
    : { type: kind, text, annotations: [], logprobs: [] };
}

/** Writes a chat completion, or its chunks, as a response of the Responses API. */
export class ResponseWriter implements Writer {
  private readonly identity = { id: newId("resp"), created_at: Math.floor(Date.now() / 1000) };
  private readonly output: object[] = [];
  private readonly calls: CallPiece[] = [];
  private draft: Draft | undefined;
  private usage = usageSchema.parse({});
  private incomplete: string | undefined;
  private studio: unknown;
  private sequence = 0;
  private unsent = "";

  constructor(
    private readonly request: ResponsesRequest,
    private readonly model: string,
    /**
     * The client will name items by id alone. A call's id then holds the call. A message's id is out before its text
     * is known, so it is followed by an item whose id holds that.
     */
    private readonly packsIds: boolean,
  ) {
    this.emit("created", { response: this.response("in_progress") });
    this.emit("in_progress", { response: this.response("in_progress") });
  }

  whole(completion: Relayed): object {
    this.chunk(completion);
    return this.finish();
  }

  chunk({ choices: [choice], usage, studio }: Relayed): string {
    this.studio ??= studio;
    const said = choice?.delta ?? choice?.message;
    // Some clients join a refusal to the text, which would spoil JSON.
    if (said?.content) this.write("output_text", said.content);
    else if (said?.refusal) this.write("refusal", said.refusal);
    this.calls.push(...(said?.tool_calls ?? []));
    this.usage = usageSchema.safeParse(usage).data ?? this.usage;
    this.incomplete ??= INCOMPLETE.get(choice?.finish_reason ?? "");
    // A comment shows a proxy that the stream is alive while a model reasons or its words are held.
    return this.take() || ":\n\n";
  }

  end(): string {
    this.finish();
    return this.take();
  }

  fail(given: OpenAiError): string {
    const error = { ...given, code: given.code ?? "server_error" };
    this.closeMessage("incomplete");
    this.send({ ...error, type: "error", error });
    this.emit("failed", { response: { ...this.response("failed"), error } });
    return this.take();
  }

  private finish(): object {
    const status = this.incomplete ? "incomplete" : "completed";
    // An agent loop asks again for as long as it gets no message.
    if (!this.draft && this.calls.length === 0) this.write("output_text", "");
    this.closeMessage(status);
    for (const call of this.request.stream ? joinCalls(this.calls) : this.calls) this.addCall(call);
    const response = this.response(status);
    this.emit(status, { response });
    return response;
  }

  private response(status: string): object {
    const { tools, tool_choice = "auto", parallel_tool_calls = true, metadata = {} } = this.request;
    const {
      instructions = null,
      temperature = null,
      top_p = null,
      text = { format: { type: "text" } },
    } = this.request;
    return {
      ...this.identity,
      ...{ object: "response", status, model: this.model, output: this.output, store: false, error: null },
      ...{ instructions, tools, tool_choice, parallel_tool_calls, temperature, top_p, text, metadata },
      incomplete_details: this.incomplete ? { reason: this.incomplete } : null,
      usage: status === "in_progress" ? null : this.usage,
      studio: this.studio,
    };
  }

  private write(kind: Draft["kind"], delta: string): void {
    if (this.draft?.kind !== kind) {
      this.closeMessage("completed");
      this.draft = { id: newId(MESSAGE_PREFIX), kind, text: "" };
      this.openItem({
        id: this.draft.id,
        type: "message",
        role: "assistant",
        status: "in_progress",
        content: [],
      });
      this.emitPart("content_part.added", this.draft, { part: partOf(this.draft) });
    }
    this.draft.text += delta;
    this.emitPart(`${kind}.delta`, this.draft, { delta, logprobs: [] });
  }

  private closeMessage(status: string): void {
    const { draft } = this;
    if (!draft) return;
    this.draft = undefined;
    const { id, kind, text } = draft;
    this.emitPart(`${kind}.done`, draft, kind === "refusal" ? { refusal: text } : { text, logprobs: [] });
    this.emitPart("content_part.done", draft, { part: partOf(draft) });
    this.closeItem({ id, type: "message", role: "assistant", status, content: [partOf(draft)] });
    if (!this.packsIds) return;
    const carrier = { id: packId("rs", { reply: [id, text] }), type: "reasoning", summary: [] };
    this.openItem(carrier);
    this.closeItem(carrier);
  }

  private addCall({ id, function: called, extra_content }: CallPiece): void {
    const given = id || newId("call");
    const call_id = extra_content ? packId(given, { extra_content }) : given;
    const [name, text] = [called?.name ?? "", called?.arguments || "{}"];
    const itemId = this.packsIds
      ? packId(newId("fc"), { call: { call_id, name, arguments: text } })
      : newId("fc");
    const item = { id: itemId, type: "function_call", call_id, name };
    const place = { item_id: item.id, output_index: this.output.length };
    this.openItem({ ...item, status: "in_progress", arguments: "" });
    this.emit("function_call_arguments.delta", { ...place, delta: text });
    this.emit("function_call_arguments.done", { ...place, name, arguments: text });
    this.closeItem({ ...item, status: "completed", arguments: text });
  }

  private openItem(item: object): void {
    this.emit("output_item.added", { output_index: this.output.length, item });
  }

  private closeItem(item: object): void {
    this.emit("output_item.done", { output_index: this.output.length, item });
    this.output.push(item);
  }

  private emitPart(name: string, { id }: Draft, fields: object): void {
    this.emit(name, { item_id: id, output_index: this.output.length, content_index: 0, ...fields });
  }

  private emit(name: string, fields: object): void {
    this.send({ type: `response.${name}`, ...fields });
  }

  private send<Event extends { type: string }>(event: Event): void {
    this.unsent += `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number: this.sequence++ })}\n\n`;
  }

  private take(): string {
    const { unsent } = this;
    this.unsent = "";
    return unsent;
  }
}
