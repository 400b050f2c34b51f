import type { UseMutationResult } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, type ReactNode, useId, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { LIMITS } from "@/lib/domain/limits";

interface ReasonDialogProps {
  title: string;
  description: ReactNode;
  shape?: "narrow" | "wide";
  label?: string;
  hint?: string;
  optional?: boolean;
  action: string;
  danger?: boolean;
  /** Something in the dialog has yet to be loaded or settled. */
  blocked?: boolean;
  /** Takes the reason, and gives what to tell the user once it is done. */
  mutation: UseMutationResult<string, Error, string>;
  onClose: () => void;
  children?: ReactNode;
}

/** An action that goes on record with a reason. A refusal is shown in place, and the text stays. */
export function ReasonDialog(props: ReasonDialogProps): ReactElement {
  const { title, description, shape, optional, action, danger, blocked, mutation, onClose, children } = props;
  const { label = "Reason", hint = "Recorded with your name." } = props;
  const formId = useId();
  const [reason, setReason] = useState("");

  function submit(event: FormEvent): void {
    event.preventDefault();
    mutation.mutate(reason, {
      onSuccess(done): void {
        toast(done);
        onClose();
      },
    });
  }

  const footer = (
    <>
      <Button disabled={mutation.isPending} onClick={onClose}>
        Cancel
      </Button>
      <Button
        type="submit"
        form={formId}
        variant={danger ? "danger" : "primary"}
        disabled={blocked || (!optional && reason.trim() === "")}
        busy={mutation.isPending}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} shape={shape} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-3">
        {children}
        <form id={formId} onSubmit={submit}>
          <Field label={label} hint={hint}>
            {(control) => (
              <Textarea
                {...control}
                value={reason}
                maxLength={LIMITS.note}
                onChange={({ target }) => setReason(target.value)}
              />
            )}
          </Field>
        </form>
        {mutation.error && <Notice tone="danger">{mutation.error.message}</Notice>}
      </div>
    </Dialog>
  );
}
