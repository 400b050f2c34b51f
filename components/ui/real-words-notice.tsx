import type { ReactNode } from "react";
import type { Conversation } from "@/db/conversation-store";
import { Notice } from "./notice";

/** For a dialog that saves a conversation's text into the workspace, where the rules of its source end. */
export function RealWordsNotice({
  conversation,
}: {
  conversation: Pick<Conversation, "decision_id">;
}): ReactNode {
  if (!conversation.decision_id) return null;
  return (
    <Notice tone="warning" title="A real user said this">
      A test is hidden from viewers, and deleted with its live conversation. In a scenario or a behavior,
      everyone can read it, and it stays for good. Save nothing that could identify them.
    </Notice>
  );
}
