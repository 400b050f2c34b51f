import { type ReactElement, type ReactNode, useState } from "react";
import { useMayDelete, usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/domain/display";
import { useCopies, useDeleteConversation } from "./conversation-data";
import { newConversationHref, type Setup, showAddress, usePlaygroundLocation } from "./location";

interface DeleteConversationProps {
  conversation: Setup & { id: string; title: string; author: string };
}

function DeleteDialog({
  conversation,
  onClose,
}: DeleteConversationProps & { onClose: () => void }): ReactElement {
  const { id, title } = conversation;
  const { savedId } = usePlaygroundLocation();
  const { data: copies = [], isLoading } = useCopies(id);
  const [withCopies, setWithCopies] = useState(false);
  const isAuthor = usePermission("author");
  const deleting = useDeleteConversation(id);
  const alongside = withCopies ? copies : [];

  function onSuccess(): void {
    onClose();
    if (savedId && [id, ...alongside].includes(savedId)) showAddress(newConversationHref(conversation));
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="danger"
        busy={deleting.isPending}
        disabled={isLoading}
        onClick={() => deleting.mutate(alongside, { onSuccess })}
      >
        Delete
      </Button>
    </>
  );
  return (
    <Dialog
      title="Delete this conversation?"
      description={<span className="wrap-anywhere">“{title}” and its traces will be gone for good.</span>}
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        {copies.length > 0 && (
          <Checkbox checked={withCopies} onChange={setWithCopies}>
            Also delete the {counted(copies.length, "conversation")} made from it
            <span className="block text-faint text-xs">
              Reruns, branches and comparisons hold its text too.
            </span>
          </Checkbox>
        )}
        <p className="text-muted text-xs">
          Text that was saved as a test, a scenario or an example stays, as do backups
          {isAuthor ? "" : " and other people's copies"}.
        </p>
        {deleting.error && <Notice tone="danger">{deleting.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

export function DeleteConversation({ conversation }: DeleteConversationProps): ReactNode {
  const [asking, setAsking] = useState(false);
  if (!useMayDelete(conversation)) return null;
  return (
    <>
      <Button variant="ghost" aria-label={`Delete “${conversation.title}”`} onClick={() => setAsking(true)}>
        Delete
      </Button>
      {asking && <DeleteDialog conversation={conversation} onClose={() => setAsking(false)} />}
    </>
  );
}
