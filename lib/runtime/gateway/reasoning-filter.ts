import { contentHash } from "@/lib/domain/content-hash";
import { type OpeningTag, opensLikeReasoning, readsAsReasoning } from "@/lib/models/chat/opening-tag";
import type { Said } from "@/lib/models/chat/said";
import { ThinkSplitter } from "@/lib/models/chat/think-tags";
import type { Upstream } from "@/lib/runtime/host";
import type { ChatRequest } from "./chat-request";

export type Ending = "finished" | "cut_short";

export interface Parted {
  content: string;
  reasoning: string;
  /** The content of earlier parts has turned out to be reasoning. */
  retracts: boolean;
}

/** A request can switch a model's thinking off, so what its reply shows holds only for others of its kind. */
export function kindOfReply(upstream: Upstream | undefined, request: ChatRequest): string {
  const { chat_template_kwargs, enable_thinking, thinking, reasoning, reasoning_effort } = request;
  return contentHash([
    [upstream?.baseUrl, upstream?.model],
    [chat_template_kwargs, enable_thinking, thinking, reasoning, reasoning_effort],
    [request.response_format?.type, request.messages.at(-1)?.role === "assistant"],
  ]);
}

/**
 * Takes what a model wrote between think tags out of one choice's content. Until a reply has shown whether the model
 * omits the opening tag, one whose model, server or first word suggests so is held back, up to a tag or its end.
 */
export class ReasoningFilter {
  private splitter: ThinkSplitter | undefined;
  private written = "";

  constructor(
    private readonly openingTag: OpeningTag,
    private readonly isFromSuspect: () => boolean,
  ) {}

  pass(said: Said, ending?: Ending): Parted {
    const given = said.content ?? "";
    const unsplit = this.splitter ? given : this.written + given;
    this.written += given;
    if (!this.splitter) {
      const isSetApart = Boolean(said.reasoning_content || said.reasoning);
      const holds = this.openingTag.isOmitted ?? (!isSetApart && this.isSuspect());
      if (holds === undefined && !ending) return { content: "", reasoning: "", retracts: false };
      this.splitter = new ThinkSplitter(holds === true, true);
    }
    const { splitter, openingTag, written } = this;
    const deltas = [...splitter.push(unsplit)];
    if (ending) {
      const wasThinking = ending === "cut_short" && (openingTag.isOmitted ?? readsAsReasoning(written));
      deltas.push(...splitter.end(wasThinking));
    }
    if (splitter.sawLoneClosingTag || (ending === "finished" && written !== ""))
      openingTag.learn(splitter.sawLoneClosingTag);
    const textOn = (wanted: string): string =>
      deltas.flatMap(({ channel, text }) => (channel === wanted ? text : [])).join("");
    return {
      content: textOn("text"),
      reasoning: textOn("reasoning"),
      retracts: deltas.some(({ retracts }) => retracts),
    };
  }

  private isSuspect(): boolean | undefined {
    if (this.written === "") return undefined;
    return this.isFromSuspect() || opensLikeReasoning(this.written);
  }
}
