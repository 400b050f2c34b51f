import { Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useDeleteConversation } from "./conversation-data";
import { newConversationHref, type Setup, showAddress, usePlaygroundLocation } from "./location";

interface DeleteConversationProps {
  conversation: Setup & { id: string; title: string };
}

export function DeleteConversation({ conversation }: DeleteConversationProps): ReactElement {
  const { id, title } = conversation;
  const { savedId } = usePlaygroundLocation();
  const [asking, setAsking] = useState(false);
  const deleting = useDeleteConversation(id);
  const close = (): void => setAsking(false);

  function onSuccess(): void {
    close();
    if (id === savedId) showAddress(newConversationHref(conversation));
  }

  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button
        variant="danger"
        busy={deleting.isPending}
        onClick={() => deleting.mutate(undefined, { onSuccess })}
      >
        Delete
      </Button>
    </>
  );
  return (
    <>
      <Button
        variant="ghost"
        size="sm"
        icon={Trash2}
        className="w-7 px-0"
        title="Delete"
        aria-label={`Delete “${title}”`}
        onClick={() => setAsking(true)}
      />
      {asking && (
        <Dialog
          title="Delete this conversation?"
          description={<span className="wrap-anywhere">“{title}” and its traces will be gone for good.</span>}
          footer={footer}
          onClose={close}
        >
          {deleting.error && <Notice tone="danger">{deleting.error.message}</Notice>}
        </Dialog>
      )}
    </>
  );
}
