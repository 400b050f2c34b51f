import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, useId, useState } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { refreshWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Finding } from "@/lib/quality/checks/finding";

const WORDING = {
  waive: {
    title: "Waive this finding",
    label: "Why is it acceptable?",
    hint: "Recorded with your name. The finding opens again if what it rests on changes.",
    submit: "Waive",
    done: "Finding waived",
  },
  withdraw: {
    title: "Withdraw this waiver",
    label: "Why is it withdrawn? (optional)",
    hint: "The finding opens again. The waiver stays on record.",
    submit: "Withdraw",
    done: "Waiver withdrawn",
  },
};

function send({ id, waiver }: Finding, reason: string): Promise<unknown> {
  const json = { reason };
  return waiver
    ? call(
        api.findings.waivers[":id"].withdrawal.$post({ param: { id: encodeURIComponent(waiver.id) }, json }),
      )
    : call(api.findings[":id"].waiver.$post({ param: { id }, json }));
}

/** Waives an open finding, or withdraws the waiver of a waived one. */
export function WaiverDialog({ finding, onClose }: { finding: Finding; onClose: () => void }): ReactElement {
  const wording = finding.waiver ? WORDING.withdraw : WORDING.waive;
  const formId = useId();
  const client = useQueryClient();
  const [reason, setReason] = useState("");
  const mutation = useMutation({
    mutationFn: () => send(finding, reason),
    onSuccess(): Promise<void> {
      toast(wording.done);
      onClose();
      return refreshWorkspace(client);
    },
  });
  const isComplete = finding.waiver !== null || reason.trim() !== "";

  function submit(event: FormEvent): void {
    event.preventDefault();
    mutation.mutate();
  }

  return (
    <Dialog
      title={wording.title}
      description={<span className="wrap-anywhere">{finding.problem}</span>}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            disabled={!isComplete}
            busy={mutation.isPending}
          >
            {wording.submit}
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={submit}>
        <Field label={wording.label} hint={wording.hint} error={mutation.error?.message}>
          {(control) => (
            <Textarea {...control} value={reason} onChange={({ target }) => setReason(target.value)} />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
