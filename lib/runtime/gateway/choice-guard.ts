import type { Corrections, ReplyChecks } from "@/lib/domain/trace";
import { guardReply, isAllCut, ReplyGuard } from "@/lib/engine/light";
import type { CallPiece, Said } from "@/lib/models/chat/said";
import { joinCalls } from "@/lib/models/chat/tool-calls";
import { type ChatRequest, jsonSchemaOf, parametersOf, toolName } from "./chat-request";
import { guardArguments, guardJson, type JsonSchema } from "./guard-json";
import type { Ending, ReasoningFilter } from "./reasoning-filter";
import { SideGuard } from "./side-guard";

/** Holds one choice of a reply, whole or streamed, to the turn's wording and tools, and keeps reasoning out of its content. */
export class ChoiceGuard {
  text = "";
  ended = false;
  callsTools = false;
  /** See `GuardedJson`. */
  isReplaced = false;
  private filter: ReplyGuard;
  private readonly sides: SideGuard;
  private readonly made: Corrections = { added_wording: [], cut_sentences: [] };
  /** Set if the reply is JSON and has wording to keep to. It is then held until it is whole. */
  private readonly schema: JsonSchema | undefined;
  private heldText = "";
  /** A call is judged by its name and all its arguments, so it too is held until it is whole. */
  private readonly heldCalls: CallPiece[] = [];
  private readonly heldFunctionCall: CallPiece[] = [];
  private callsSent = 0;

  constructor(
    private readonly request: ChatRequest,
    private readonly checks: ReplyChecks,
    private readonly barred: ReadonlySet<string>,
    private readonly thoughts: ReasoningFilter,
  ) {
    this.filter = this.newFilter();
    this.sides = new SideGuard(checks.forbidden_content);
    const hasWording = checks.required_wording.length + checks.forbidden_content.length > 0;
    this.schema = hasWording ? jsonSchemaOf(request) : undefined;
  }

  get corrections(): Corrections {
    return {
      ...this.made,
      cut_sentences: [...this.filter.corrections.cut_sentences, ...this.made.cut_sentences],
    };
  }

  get isCutToNothing(): boolean {
    return this.ended && !this.callsTools && isAllCut(this.text, this.corrections);
  }

  /** What may be shown of this part now. With an `ending`, all the rest and any wording that is missing. */
  pass({ tool_calls, function_call, ...said }: Said, ending?: Ending): Said {
    this.heldCalls.push(...(tool_calls ?? []));
    if (function_call) this.heldFunctionCall.push({ function: function_call });
    // A call that was cut short cannot be run.
    const calls = (ending ? ending === "finished" : this.ended) ? this.releaseCalls() : {};
    const { reasoning, retracts, ...parted } = this.thoughts.pass(said, ending);
    const thought = reasoning && { reasoning_content: (said.reasoning_content ?? "") + reasoning };
    const isLast = ending !== undefined || this.ended;
    const { content, ...beside } = this.sides.pass({ ...said, ...parted, ...thought }, isLast);
    if (retracts) [this.text, this.heldText, this.filter] = ["", "", this.newFilter()];
    if (this.schema) this.heldText += content;
    const shown = this.schema ? "" : this.show(this.filter.push(content));
    const { text, refusal } = ending && !this.ended ? this.end() : { text: "" };
    return {
      ...beside,
      ...calls,
      ...(refusal && { refusal: [beside.refusal, refusal].filter(Boolean).join("\n\n") }),
      content: shown + text || (refusal ? null : said.content && ""),
    };
  }

  private newFilter(): ReplyGuard {
    return new ReplyGuard({ ...this.checks, required_wording: [] });
  }

  /** A reply that calls a tool is not the turn's last, so the required wording waits for the one that is. */
  private end(): { text: string; refusal?: string } {
    this.ended = true;
    if (this.schema && !this.callsTools) {
      const { corrections, isReplaced, ...guarded } = guardJson(this.heldText, this.checks, this.schema);
      this.made.added_wording = corrections.added_wording;
      this.made.cut_sentences.push(...corrections.cut_sentences);
      this.isReplaced = isReplaced;
      this.show(guarded.text || (guarded.refusal ?? ""));
      return guarded;
    }
    const rest = this.show(this.filter.push(this.heldText) + this.filter.end());
    if (this.callsTools) return { text: rest };
    const { text, corrections } = guardReply(this.text, { ...this.checks, forbidden_content: [] });
    this.made.added_wording = corrections.added_wording;
    return { text: rest + this.show(text.slice(this.text.length)) };
  }

  private show(text: string): string {
    this.text += text;
    return text;
  }

  private releaseCalls(): Pick<Said, "tool_calls" | "function_call"> {
    const { stream } = this.request;
    const allowed = (held: CallPiece[]): CallPiece[] =>
      (stream ? joinCalls(held.splice(0)) : held.splice(0)).flatMap((call) => this.guardCall(call));
    const calls = allowed(this.heldCalls).map((call) => ({
      type: call.custom ? "custom" : "function",
      ...call,
      id: call.id || `call_${crypto.randomUUID().slice(-12)}`,
      index: stream ? this.callsSent++ : undefined,
    }));
    const [old] = allowed(this.heldFunctionCall);
    this.callsTools ||= calls.length > 0 || old !== undefined;
    return { tool_calls: calls.length > 0 ? calls : undefined, function_call: old?.function };
  }

  private guardCall(call: CallPiece): CallPiece[] {
    const name = toolName(call);
    if (!name || this.barred.has(name)) return [];
    const given = call.function?.arguments ?? call.custom?.input ?? "";
    const schema = parametersOf(this.request, name);
    const left = guardArguments(given, this.checks.forbidden_content, schema, this.made.cut_sentences);
    if (left === undefined) return [];
    return call.custom
      ? [{ ...call, custom: { ...call.custom, input: left } }]
      : [{ ...call, function: { ...call.function, arguments: left } }];
  }
}
