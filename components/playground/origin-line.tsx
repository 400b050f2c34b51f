import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { Conversation } from "@/db/conversation-store";
import type { Workspace } from "@/lib/domain/snapshot";
import { comparisonHref, conversationHref } from "./location";

export const ORIGIN_NAMES = { branch: "Branch", rerun: "Rerun", later: "Return visit" };

export function describePin({ pinned }: Conversation, { behaviors }: Workspace): string | undefined {
  if (!pinned) return undefined;
  const name = behaviors.find(({ id }) => id === pinned.behavior_id)?.content.name;
  return `${name ?? pinned.behavior_id} at version ${pinned.version}`;
}

/** Where a conversation came from, and what it runs on if that is not the latest. */
export function OriginLine({
  conversation,
  workspace,
}: {
  conversation: Conversation;
  workspace: Workspace;
}): ReactNode {
  const { id, origin, decision_id, user_model } = conversation;
  const pin = describePin(conversation, workspace);
  if (!origin && !pin && !decision_id) return null;
  return (
    <p className="wrap-anywhere shrink-0 border-b bg-canvas px-3 py-1.5 text-muted text-xs [&_a:hover]:text-ink [&_a]:underline">
      {decision_id &&
        "A real user said this. Viewers cannot read it, and it is deleted with the recorded turn. "}
      {pin && `Runs ${pin}. `}
      {origin?.kind === "later" && (
        <>
          The user is back after <Link href={conversationHref(origin.id)}>an earlier conversation</Link>.
          Remembered: {[user_model.memories].flat().join("; ")}
        </>
      )}
      {origin && origin.kind !== "later" && (
        <>
          {ORIGIN_NAMES[origin.kind]} of{" "}
          <Link href={conversationHref(origin.id)}>an earlier conversation</Link>
          {origin.kind === "branch" && `, from turn ${origin.shared_turns + 1}`}.{" "}
          {conversation.script.length === 0 && (
            <Link href={comparisonHref(origin.id, id)}>Compare the two</Link>
          )}
        </>
      )}
    </p>
  );
}
