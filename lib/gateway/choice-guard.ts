import type { Corrections, ReplyChecks } from "@/lib/domain/trace";
import { guardReply, ReplyGuard } from "@/lib/engine/application/reply-guard";
import type { Said } from "@/lib/models/chat/relay";
import { toolName } from "./chat-request";

const INLINE_REASONING = /^[\s\S]*<\/think>|<think>[\s\S]*$/g;

/** Holds one choice of a reply, whole or streamed, to the turn's wording and tools. */
export class ChoiceGuard {
  text = "";
  ended = false;
  callsTools = false;
  private readonly filter: ReplyGuard;
  private added: string[] = [];
  /** Each streamed call's index as the caller sees it, or null if the call is barred. */
  private readonly calls = new Map<number, number | null>();
  private dropsFunctionCall = false;

  constructor(
    private readonly checks: ReplyChecks,
    private readonly barred: ReadonlySet<string>,
  ) {
    this.filter = new ReplyGuard({ ...checks, required_wording: [] });
  }

  get corrections(): Corrections {
    return { ...this.filter.corrections, added_wording: this.added };
  }

  /** What may be shown of this part now. With `isLast`, all the rest and any wording that is missing. */
  pass(said: Said, isLast: boolean): Said {
    const tools = { tool_calls: this.allowedCalls(said), function_call: this.allowedFunctionCall(said) };
    this.callsTools ||= Boolean(tools.tool_calls ?? tools.function_call);
    const text = this.show(this.filter.push(said.content ?? "")) + (isLast ? this.end() : "");
    return { ...said, ...tools, content: text || (said.content ? "" : said.content) };
  }

  /** A reply that calls a tool is not the turn's last, so the required wording waits for the one that is. */
  private end(): string {
    if (this.ended) return "";
    this.ended = true;
    const rest = this.show(this.filter.end());
    if (this.callsTools) return rest;
    const visible = this.text.replace(INLINE_REASONING, "");
    const { text, corrections } = guardReply(visible, { ...this.checks, forbidden_content: [] });
    this.added = corrections.added_wording;
    return rest + this.show(text.slice(visible.length));
  }

  private show(text: string): string {
    this.text += text;
    return text;
  }

  private allowedCalls({ tool_calls }: Said): Said["tool_calls"] {
    const allowed = (tool_calls ?? []).flatMap((call) => {
      const isBarred = this.barred.has(toolName(call) ?? "");
      if (call.index === undefined) return isBarred ? [] : [call];
      if (isBarred) this.calls.set(call.index, null);
      if (!this.calls.has(call.index)) {
        this.calls.set(call.index, [...this.calls.values()].filter((index) => index !== null).length);
      }
      const index = this.calls.get(call.index);
      return typeof index === "number" ? [{ ...call, index }] : [];
    });
    return allowed.length > 0 ? allowed : undefined;
  }

  private allowedFunctionCall({ function_call }: Said): Said["function_call"] {
    this.dropsFunctionCall ||= this.barred.has(function_call?.name ?? "");
    return this.dropsFunctionCall ? undefined : (function_call ?? undefined);
  }
}
