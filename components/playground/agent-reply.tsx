import type { ReactElement, ReactNode } from "react";
import { SettingsLink } from "@/components/accounts/settings-link";
import { Fold } from "@/components/trace/stage";
import { describeFailure } from "@/components/trace/wording";
import { Notice } from "@/components/ui/notice";
import type { Turn } from "@/db/conversation-store";
import type { Trace } from "@/lib/domain/trace";
import { acceptsTypedReply } from "@/lib/playground/replies";
import { AgentBubble, agentByline } from "./bubbles";
import { EarlyStart, ReplyCorrections, ToolCalls } from "./reply-details";
import { TypeReply } from "./type-reply";

function Reasoning({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Fold label="Model's reasoning, not part of the reply">
      <p className="wrap-anywhere ml-1.5 max-h-60 overflow-y-auto whitespace-pre-wrap border-l pl-3 text-muted text-xs">
        {text}
      </p>
      <p className="mt-1 pl-4.5 text-faint text-xs">The next turn reads it as the agent's inner thought.</p>
    </Fold>
  );
}

export function LiveReply({ trace: { reply } }: { trace: Partial<Trace> }): ReactElement {
  return (
    <>
      <Reasoning text={reply?.reasoning} />
      {reply?.text ? (
        <AgentBubble
          text={reply.text}
          byline={reply.model ? `${reply.model} is writing…` : "A fixed reply"}
        />
      ) : (
        <p className="animate-pulse text-faint text-xs">Thinking…</p>
      )}
    </>
  );
}

export function SavedReply({ turn, last }: { turn: Turn; last: boolean }): ReactElement {
  const { reply, stopped, trace } = turn;
  const failure = reply?.by === "typed" ? undefined : trace.reply?.failure;
  return (
    <>
      <Reasoning text={trace.reply?.reasoning} />
      <ToolCalls reply={trace.reply} />
      {reply && <AgentBubble text={reply.text} byline={agentByline(turn)} />}
      <ReplyCorrections turn={turn} />
      <EarlyStart reply={trace.reply} />
      {!reply && stopped && <p className="text-faint text-xs">Stopped before the model wrote a reply.</p>}
      {failure && (
        <Notice
          tone="warning"
          className="text-xs"
          title={`${reply ? "Unfinished" : "No"} reply. ${describeFailure(failure)}.`}
        >
          {failure.detail}{" "}
          <SettingsLink className="underline" onClick={(event) => event.stopPropagation()}>
            Open settings
          </SettingsLink>
        </Notice>
      )}
      {last && acceptsTypedReply(turn) && <TypeReply turn={turn} />}
    </>
  );
}
