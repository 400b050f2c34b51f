import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ReactElement, ReactNode } from "react";
import { Fold } from "@/components/trace/stage";
import { describeFailure } from "@/components/trace/wording";
import { Notice } from "@/components/ui/notice";
import type { Turn } from "@/db/conversation-store";
import type { Trace } from "@/lib/domain/trace";
import { acceptsTypedReply } from "@/lib/playground/replies";
import { TypeReply } from "./type-reply";

function Bubble({ text, byline }: { text: string; byline: string }): ReactElement {
  return (
    <figure className="max-w-[88%] self-start">
      <p className="wrap-anywhere w-fit whitespace-pre-wrap rounded-xl rounded-bl-sm border bg-surface px-3 py-1.5">
        {text}
      </p>
      <figcaption className="wrap-anywhere mt-1 text-faint text-xs">{byline}</figcaption>
    </figure>
  );
}

function Reasoning({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Fold label="Model's reasoning, not part of the reply">
      <p className="wrap-anywhere ml-1.5 max-h-60 overflow-y-auto whitespace-pre-wrap border-l pl-3 text-muted text-xs">
        {text}
      </p>
    </Fold>
  );
}

export function LiveReply({ trace: { reply } }: { trace: Partial<Trace> }): ReactElement {
  return (
    <>
      <Reasoning text={reply?.reasoning} />
      {reply?.text ? (
        <Bubble text={reply.text} byline={`${reply.model} is writing…`} />
      ) : (
        <LoaderCircle role="img" aria-label="Running" className="size-4 animate-spin text-faint" />
      )}
    </>
  );
}

export function SavedReply({ turn, last }: { turn: Turn; last: boolean }): ReactElement {
  const { reply, stopped, trace } = turn;
  const failure = reply?.by === "typed" ? undefined : trace.reply?.failure;
  const byModel = `Written by ${trace.reply?.model}${stopped ? ", stopped early" : ""}`;
  return (
    <>
      <Reasoning text={trace.reply?.reasoning} />
      {reply && <Bubble text={reply.text} byline={reply.by === "typed" ? "Typed as the agent" : byModel} />}
      {!reply && stopped && <p className="text-faint text-xs">Stopped before the model wrote a reply.</p>}
      {failure && (
        <Notice
          tone="warning"
          className="text-xs"
          title={`${reply ? "Unfinished" : "No"} reply. ${describeFailure(failure)}.`}
        >
          {failure.detail}{" "}
          <Link href="/settings" className="underline" onClick={(event) => event.stopPropagation()}>
            Open settings
          </Link>
        </Notice>
      )}
      {last && acceptsTypedReply(turn) && <TypeReply turn={turn} />}
    </>
  );
}
