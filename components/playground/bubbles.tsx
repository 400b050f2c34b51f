import type { ReactElement, ReactNode } from "react";
import type { Turn } from "@/db/conversation-store";

export function UserBubble({ text, byline }: { text: string; byline?: ReactNode }): ReactElement {
  return (
    <figure className="flex max-w-[88%] flex-col items-end self-end">
      <p className="wrap-anywhere max-h-60 overflow-y-auto whitespace-pre-wrap rounded-xl rounded-br-sm bg-accent-soft px-3 py-1.5">
        {text}
      </p>
      {byline && (
        <figcaption className="wrap-anywhere mt-1 line-clamp-3 text-right text-faint text-xs">
          {byline}
        </figcaption>
      )}
    </figure>
  );
}

export function AgentBubble({ text, byline }: { text: string; byline: string }): ReactElement {
  return (
    <figure className="max-w-[88%] self-start">
      <p className="wrap-anywhere w-fit whitespace-pre-wrap rounded-xl rounded-bl-sm border bg-surface px-3 py-1.5">
        {text}
      </p>
      <figcaption className="wrap-anywhere mt-1 text-faint text-xs">{byline}</figcaption>
    </figure>
  );
}

/** Who wrote the user's message, if no person did, and the signals that went with it. */
export function userByline({ played_by, signals }: Turn): string {
  const { state, intent, emotion, inner_thought, sub_task, variables = {}, confirmed_tools = [] } = signals;
  const parts = [
    played_by && `Played by ${played_by}`,
    state && `State: ${state}`,
    intent && `Intent: ${intent}`,
    emotion && `Emotion: ${emotion}`,
    ...Object.entries(variables).map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    ...confirmed_tools.map((name) => `Confirmed ${name}`),
    ...(signals.failed_tools ?? []).map((name) => `${name} failed`),
    sub_task && `Sub-task: “${sub_task}”`,
    inner_thought && `Inner thought: “${inner_thought}”`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function agentByline({ reply, stopped, trace }: Turn): string {
  if (reply?.by === "typed") return "Typed as the agent";
  if (reply?.by === "script") return "Replayed as it was";
  if (reply?.by === "required") return "Only the wording that any reply must hold. No model wrote it.";
  if (reply?.by === "fixed") return "A behavior's fixed reply. No model wrote it.";
  const added = trace.reply?.corrections?.added_wording ?? [];
  if (reply?.text.trim() === added.join("\n\n")) return "Required wording only. The model added nothing.";
  return `Written by ${trace.reply?.model}${stopped ? ", stopped early" : ""}`;
}
