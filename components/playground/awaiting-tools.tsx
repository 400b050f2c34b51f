import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import type { Conversation } from "@/db/conversation-store";
import { useNextSignals } from "./conversation-data";

/** Tools that the last turn withheld until the user confirms them. */
export function AwaitingTools({ conversation }: { conversation: Conversation }): ReactNode {
  const { next_signals, turns } = conversation;
  const save = useNextSignals(conversation);
  const confirmed = next_signals.confirmed_tools ?? [];

  function toggle(name: string): void {
    if (save.isPending) return;
    const confirmed_tools = confirmed.includes(name)
      ? confirmed.filter((other) => other !== name)
      : [...confirmed, name];
    save.mutate({ ...next_signals, confirmed_tools }, { onError: ({ message }) => toast.error(message) });
  }

  return turns.at(-1)?.trace.end.continuity.awaiting_tools.map((name) => {
    const given = confirmed.includes(name);
    return (
      <p key={name} className="flex items-center gap-1.5 text-muted text-xs">
        <Wrench aria-hidden className="size-3 shrink-0" />
        <span className="wrap-anywhere mr-auto">
          <code>{name}</code>{" "}
          {given ? "is confirmed with your next message" : "is withheld until the user confirms"}
        </span>
        <Button
          size="sm"
          variant="ghost"
          aria-label={`${given ? "Undo confirming" : "Confirm"} ${name}`}
          onClick={() => toggle(name)}
        >
          {given ? "Undo" : "Confirm"}
        </Button>
      </p>
    );
  });
}
