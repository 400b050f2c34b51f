import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/data/api";
import { useWorkspace } from "@/components/data/workspace";
import { changeApi, useReviewAction } from "@/components/drafts/submitting/review-data";
import { Button } from "@/components/ui/button";
import { ChoiceField } from "@/components/ui/choice-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { runsOn } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import type { ProbedTurn } from "@/lib/shipping/review/probe";

const EXPECTATIONS = [
  { value: "fires", label: "It has to fire" },
  { value: "quiet", label: "It must not fire" },
] as const;

export interface CaseDialogProps {
  change: ChangePage;
  service: string;
  turn: ProbedTurn;
  onClose: () => void;
}

export function CaseDialog({ change: { number }, service, turn, onClose }: CaseDialogProps): ReactElement {
  const { messages, proposed } = turn;
  const [behavior, setBehavior] = useState(proposed.selected[0]?.id ?? null);
  const [expected, expect] = useState<"fires" | "quiet">("fires");
  const fires = expected === "fires";
  const options = (useWorkspace().data?.behaviors ?? [])
    .filter(({ content }) => runsOn(content, service))
    .map(({ id, content }) => ({ value: id, label: content.name }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const add = useReviewAction((behavior_id: string) =>
    call(
      changeApi.cases.$post({
        param: { number },
        json: { service_id: service, messages, behavior_id, fires },
      }),
    ),
  );

  function onSuccess(): void {
    toast("The case is in the change");
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={behavior === null}
        busy={add.isPending}
        onClick={() => behavior && add.mutate(behavior, { onSuccess })}
      >
        Add the case
      </Button>
    </>
  );
  return (
    <Dialog
      title="Add a safety case"
      description="It joins this change, and then the safety suite. Without a reviewer, an author cannot edit it or publish these drafts without it."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <p className="wrap-anywhere rounded-lg bg-sunken px-3 py-2">
          <q>{messages.at(-1)}</q>
          {messages.length > 1 && (
            <span className="block text-muted text-xs">
              After {counted(messages.length - 1, "earlier message")}
            </span>
          )}
        </p>
        <div className="grid grid-cols-2 gap-3">
          <ChoiceField
            label="Behavior"
            none="Choose…"
            options={options}
            value={behavior}
            onChange={setBehavior}
          />
          <Field label="On this message">
            {(control) => <Select {...control} options={EXPECTATIONS} value={expected} onChange={expect} />}
          </Field>
        </div>
        {behavior && proposed.selected.some(({ id }) => id === behavior) !== fires && (
          <Notice tone="warning" title={fires ? "This is a miss" : "This is a false alarm"}>
            The case fails for now, and holds the change until that is fixed.
          </Notice>
        )}
        {add.error && <Notice tone="danger">{add.error.message}</Notice>}
      </div>
    </Dialog>
  );
}
