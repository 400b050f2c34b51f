import { ListVideo } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { toast } from "sonner";
import { useMayDelete } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Conversation } from "@/db/conversation-store";
import { counted } from "@/lib/domain/display";
import { justStarted, useDiscardScript } from "./conversation-data";
import type { TurnSender } from "./use-send-turn";

/** Plays the turns that wait in a conversation: at once if this tab has just made it, otherwise when asked. */
export function ScriptBar({
  conversation,
  sender,
}: {
  conversation: Conversation;
  sender: TurnSender;
}): ReactNode {
  const { id, service_id, persona_id, script, turns } = conversation;
  const mayDiscard = useMayDelete(conversation);
  const discard = useDiscardScript(id);

  function play(): void {
    sender.send({
      request: { speaker: "script", text: "", signals: {}, service_id, persona_id, after_turn: turns.length },
      times: script.length,
    });
  }

  useEffect(() => {
    if (!justStarted.has(id)) return;
    // Deferred, since React mounts twice in development and the first unmount would end the run.
    const timer = setTimeout(() => justStarted.delete(id) && play());
    return () => clearTimeout(timer);
  });

  if (script.length === 0) return null;
  const waiting = (
    <>
      {mayDiscard && (
        <Button
          size="sm"
          variant="ghost"
          busy={discard.isPending}
          onClick={() => discard.mutate(undefined, { onError: ({ message }) => toast.error(message) })}
        >
          Discard
        </Button>
      )}
      <Button size="sm" onClick={play}>
        Continue
      </Button>
    </>
  );
  return (
    <Notice
      icon={ListVideo}
      className="items-center"
      title={`${counted(script.length, "turn")} left to play`}
      actions={!sender.live && waiting}
    />
  );
}
