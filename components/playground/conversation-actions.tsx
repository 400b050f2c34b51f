import { type ReactElement, useState } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import type { Conversation } from "@/db/conversation-store";
import { CompareDialog } from "./compare-dialog";
import { laterPlan, rememberedIn, rerunPlan } from "./plans";
import { ShareDialog } from "./share-dialog";
import { useOpenPlan } from "./use-open-plan";
import { useReplyChoice } from "./use-reply-choice";

export function ConversationActions({ conversation }: { conversation: Conversation }): ReactElement {
  const [dialog, setDialog] = useState<"compare" | "share">();
  const close = (): void => setDialog(undefined);
  const workspace = useWorkspace().data;
  const { replies } = useReplyChoice("drop");
  const { busy, open } = useOpenPlan();
  const empty = conversation.turns.length === 0;
  return (
    <>
      {workspace && rememberedIn(conversation).length > 0 && (
        <Button
          variant="ghost"
          title="Start this user's next conversation, with what was remembered"
          disabled={busy}
          onClick={() => open(laterPlan(conversation, workspace))}
        >
          Come back later
        </Button>
      )}
      <Button
        variant="ghost"
        title="Play it again on the latest versions"
        busy={busy}
        disabled={empty}
        onClick={() => open(rerunPlan(conversation, replies))}
      >
        Rerun
      </Button>
      <Button variant="ghost" disabled={empty} onClick={() => setDialog("compare")}>
        Compare
      </Button>
      <Button variant="ghost" disabled={empty} onClick={() => setDialog("share")}>
        Share
      </Button>
      {dialog === "compare" && workspace && (
        <CompareDialog conversation={conversation} workspace={workspace} onClose={close} />
      )}
      {dialog === "share" && workspace && (
        <ShareDialog conversation={conversation} workspace={workspace} onClose={close} />
      )}
    </>
  );
}
