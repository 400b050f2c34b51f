import { ArrowUp, MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { useModelStatus } from "@/components/data/status";
import { STAGES, type StageName, StageNumber } from "@/components/trace/stage";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/page";
import { RecentConversations } from "./recent-conversations";
import { WhereTextGoes } from "./where-text-goes";

const GUIDE: [StageName, string][] = [
  ["candidates", "The behaviors whose triggers are nearest in meaning to the message go on."],
  ["selection", "A selector decides which candidates really apply, and gives a reason for each."],
  ["application", "A merge adds its instruction to the base guidelines. An override displaces them."],
];

export function StageGuide(): ReactElement {
  const chatModel = useModelStatus().data?.chat_model;
  return (
    <div className="relative overflow-y-auto">
      <Section
        title="Every turn runs in three stages"
        explain={["Behavior", "Trigger", "Base guidelines", "Merge", "Override"]}
        description="Send a message to watch them here. Nothing that you try reaches real users."
      >
        <ol className="flex flex-col gap-3">
          {GUIDE.map(([name, explanation]) => (
            <li key={name} className="flex gap-2.5">
              <StageNumber name={name} />
              <div>
                <h3 className="font-medium">{STAGES[name].title}</h3>
                <p className="text-muted">{explanation}</p>
              </div>
            </li>
          ))}
        </ol>
      </Section>
      <Section title="Where your messages go">
        <WhereTextGoes keptWith="conversation" chatModel={chatModel} />
      </Section>
      <Section title="Recent conversations">
        <RecentConversations pageSize={6} />
      </Section>
    </div>
  );
}

interface SampleMessagesProps {
  messages: readonly string[];
  onPick: (message: string) => void;
}

export function SampleMessages({ messages, onPick }: SampleMessagesProps): ReactElement {
  if (messages.length === 0) {
    return (
      <EmptyState
        icon={MessagesSquare}
        title="Start a conversation"
        description="Write what a user might say, and see which behaviors apply."
      />
    );
  }
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto p-3">
      <h2 className="mt-auto font-semibold">Try a message</h2>
      <p className="mb-3 text-muted text-xs">
        Each one starts a fresh conversation. Or write your own below.
      </p>
      <ul aria-label="Sample messages" className="flex flex-col gap-1.5">
        {[...new Set(messages)].map((message) => (
          <li key={message}>
            <button
              type="button"
              onClick={() => onPick(message)}
              className="group flex w-full items-center justify-between gap-3 rounded-lg border px-3 py-2 text-left hover:border-accent hover:bg-accent-soft"
            >
              <span className="wrap-anywhere line-clamp-3">{message}</span>
              <ArrowUp aria-hidden className="size-3.5 shrink-0 text-faint group-hover:text-accent" />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
