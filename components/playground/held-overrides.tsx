import { Replace } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { counted } from "@/components/trace/wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Conversation } from "@/db/conversation-store";
import type { HeldOverride } from "@/lib/domain/trace";
import { useNextSignals } from "./conversation-data";

function describeCount({ turns, turn_limit }: HeldOverride): string {
  const held = `Held for ${counted(turns, "turn")}`;
  if (turn_limit === null) return `${held}, with no turn limit.`;
  return turns < turn_limit
    ? `${held}. At ${turn_limit} it escalates and stays.`
    : `${held}. It has reached its limit of ${turn_limit}, and stays.`;
}

function describeExit({ exit_condition, confirming_exit }: HeldOverride): string {
  if (confirming_exit) return "The agent is asking whether it can end. A plain yes ends it.";
  return exit_condition ? `Ends when: ${exit_condition}` : "It has no exit condition, so only End ends it.";
}

export function HeldOverrides({ conversation }: { conversation: Conversation }): ReactNode {
  const { next_signals, turns } = conversation;
  const save = useNextSignals(conversation);
  const ending = next_signals.end_overrides ?? [];

  function toggle(id: string): void {
    if (save.isPending) return;
    const end_overrides = ending.includes(id) ? ending.filter((other) => other !== id) : [...ending, id];
    save.mutate({ ...next_signals, end_overrides }, { onError: ({ message }) => toast.error(message) });
  }

  return turns.at(-1)?.trace.end.held.map((held) => {
    const { id, name } = held.behavior;
    const ends = ending.includes(id);
    const action = (
      <Button size="sm" aria-label={ends ? `Undo ending ${name}` : `End ${name}`} onClick={() => toggle(id)}>
        {ends ? "Undo" : "End"}
      </Button>
    );
    return (
      <Notice
        key={id}
        tone={ends ? "neutral" : "override"}
        icon={Replace}
        title={ends ? `${name} ends with your next message` : `${name} is holding`}
        actions={action}
      >
        <p className="max-h-20 overflow-y-auto text-xs">
          {ends ? "A new match can start it again." : `${describeCount(held)} ${describeExit(held)}`}
        </p>
      </Notice>
    );
  });
}
