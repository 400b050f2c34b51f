import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Fold } from "@/components/trace/stage";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Turn } from "@/db/conversation-store";
import type { ReplyStage } from "@/lib/domain/trace";

export function ToolCalls({ reply }: { reply: ReplyStage | undefined }): ReactNode {
  if (reply?.tools_unsupported) {
    return (
      <p className="text-faint text-xs">This model's server takes no tools, so it wrote without them.</p>
    );
  }
  return reply?.tool_calls?.map((call, order) => {
    const label = (
      <>
        <Wrench aria-hidden className="mr-1 inline size-3" />
        {call.refused ? "Was refused" : "Called"} <code>{call.name}</code>
      </>
    );
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: one tool can be called twice, and the list never changes
      <Fold key={order} label={label}>
        <dl className="wrap-anywhere ml-1.5 max-h-60 overflow-y-auto whitespace-pre-wrap border-l pl-3 text-xs [&_dt]:text-faint">
          <dt>Arguments</dt>
          <dd className="mb-1 font-mono">{call.arguments || "None"}</dd>
          <dt>{call.refused ? "What the model was told" : "Sample result. Nothing was really called."}</dt>
          <dd>{call.result}</dd>
        </dl>
      </Fold>
    );
  });
}

export function EarlyStart({ reply }: { reply: ReplyStage | undefined }): ReactNode {
  if (!reply?.early) return null;
  return (
    <p className="text-faint text-xs">
      {reply.early.kept
        ? `Started while the chat model judged, which saved ${formatCount(reply.early.saved_ms)} ms.`
        : "A reply was started while the chat model judged, and cancelled unseen."}
    </p>
  );
}

/** What code did to a model's reply, or would have done to one that a person supplied. */
export function ReplyCorrections({ turn: { reply, trace } }: { turn: Turn }): ReactNode {
  const supplied = reply?.by === "typed" || reply?.by === "script";
  const { added_wording = [], cut_sentences = [] } =
    (supplied ? reply.faults : trace.reply?.corrections) ?? {};
  const lines = [
    ...added_wording.map(
      (wording) => `${supplied ? "Lacks the" : "Added the"} required wording “${wording}”`,
    ),
    ...cut_sentences.map(
      ({ text, forbidden }) => `${supplied ? "Forbidden:" : "Cut"} “${text}”, which holds “${forbidden}”`,
    ),
  ];
  if (lines.length === 0) return null;
  return (
    <Notice
      tone={supplied ? "warning" : "neutral"}
      className="text-xs"
      title={supplied ? "A model's reply like this would be corrected" : "Code corrected this reply"}
    >
      {[...new Set(lines)].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Notice>
  );
}
