import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { toast } from "sonner";
import { refreshWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { Behavior } from "@/lib/domain/behavior";
import type { Item, Workspace } from "@/lib/domain/snapshot";

/** What each dialog of the selection is given. */
export interface BulkProps {
  behaviors: readonly Item<Behavior>[];
  workspace: Workspace;
  onClose: () => void;
}

interface BulkDialogProps {
  title: string;
  description: string;
  shape?: "wide";
  /** Beside the buttons. */
  status?: string;
  action: string;
  danger?: boolean;
  disabled: boolean;
  /** Resolves to what to tell the author, or to whether it was done if they have been told. */
  run: () => Promise<string | boolean>;
  onClose: () => void;
  children: ReactNode;
}

export function BulkDialog({
  action,
  danger,
  disabled,
  run,
  status,
  children,
  ...dialog
}: BulkDialogProps): ReactElement {
  const client = useQueryClient();
  const mutation = useMutation({
    mutationFn: run,
    onSuccess(outcome): void {
      if (typeof outcome === "string") toast(outcome);
      if (outcome) dialog.onClose();
    },
    onSettled: () => refreshWorkspace(client),
  });
  const footer = (
    <>
      <p role="status" className="mr-auto text-muted text-xs">
        {status}
      </p>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        variant={danger ? "danger" : "primary"}
        disabled={disabled}
        busy={mutation.isPending}
        onClick={() => mutation.mutate()}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <div className="flex flex-col gap-3">
        {mutation.error && (
          <Notice tone="danger" className="sticky top-0 z-10">
            {mutation.error.message}
          </Notice>
        )}
        {children}
      </div>
    </Dialog>
  );
}
