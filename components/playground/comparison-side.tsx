import { Square } from "lucide-react";
import type { ReactElement } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { When } from "@/components/ui/when";
import type { Conversation, Turn } from "@/db/conversation-store";
import type { Workspace } from "@/lib/domain/snapshot";
import { endedOn } from "@/lib/playground/timeline";
import { AgentBubble, agentByline, UserBubble, userByline } from "./bubbles";
import { conversationHref } from "./location";
import { describePin, ORIGIN_NAMES } from "./origin-line";
import { describeRunsOn } from "./runs-on";
import { ScriptBar } from "./script-bar";
import { TurnChips } from "./turn-chips";
import { useSendTurn } from "./use-send-turn";

export function describeSide(conversation: Conversation, workspace: Workspace): string {
  const persona = workspace.personas.find(({ id }) => id === conversation.persona_id)?.content.name;
  const content = describeRunsOn(conversation.runs_on);
  return [describePin(conversation, workspace), persona ?? "No persona", content].filter(Boolean).join(" · ");
}

/** Names one side, and plays what is left of its script. */
export function SideHeading({
  conversation,
  workspace,
}: {
  conversation: Conversation;
  workspace: Workspace;
}): ReactElement {
  const { id, origin, created_at } = conversation;
  const sender = useSendTurn(id);
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center gap-1">
        <div className="mr-auto min-w-0">
          <p className="wrap-anywhere line-clamp-2 font-semibold">{describeSide(conversation, workspace)}</p>
          <p className="truncate text-faint text-xs">
            {origin ? ORIGIN_NAMES[origin.kind] : "Original"} · <When at={created_at} />
          </p>
        </div>
        {sender.live && (
          <Button size="sm" icon={Square} onClick={sender.stop}>
            Stop
          </Button>
        )}
        <ButtonLink size="sm" variant="ghost" href={conversationHref(id)}>
          Open
        </ButtonLink>
      </div>
      <ScriptBar conversation={conversation} sender={sender} />
      {sender.failure && (
        <Notice tone="danger" title={sender.failure.title}>
          {sender.failure.message}
        </Notice>
      )}
    </div>
  );
}

export function SideTurn({
  turn,
  previous,
  onExplain,
}: {
  turn: Turn | undefined;
  previous: Turn | undefined;
  onExplain: () => void;
}): ReactElement {
  if (!turn) return <p className="text-faint text-xs">Not played</p>;
  const { selection, end } = turn.trace;
  return (
    <div className="flex flex-col gap-2">
      <UserBubble text={turn.text} byline={userByline(turn)} />
      <div className="flex flex-wrap items-center gap-1">
        <TurnChips selection={selection} ended={endedOn(turn.trace, previous?.trace)} />
        {end.continuity.state && <span className="ml-1 text-faint text-xs">in {end.continuity.state}</span>}
        <Button size="sm" variant="ghost" className="ml-auto h-6" onClick={onExplain}>
          Why?
        </Button>
      </div>
      {turn.reply && <AgentBubble text={turn.reply.text} byline={agentByline(turn)} />}
    </div>
  );
}
