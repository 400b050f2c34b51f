import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { changeApi, useItemStates, useReviewAction } from "@/components/drafts/submitting/review-data";
import { KIND_NAMES } from "@/components/drafts/submitting/wording";
import { Button } from "@/components/ui/button";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { TextField } from "@/components/ui/text-field";
import { keyOf } from "@/lib/domain/change";
import type { ChangePage } from "@/lib/shipping/review/change-page";

export function AmendDialog({ change, onClose }: { change: ChangePage; onClose: () => void }): ReactElement {
  const { number } = change;
  const [title, setTitle] = useState(change.title);
  const [description, setDescription] = useState(change.description);
  const [chosen, choose] = useState(change.items.map(keyOf));
  const offered = (useItemStates().data?.items ?? []).filter(
    (item) => item.state === "draft" || (item.state === "in_review" && item.change === number),
  );
  const items = offered.filter((item) => chosen.includes(keyOf(item))).map(({ kind, id }) => ({ kind, id }));
  const amend = useReviewAction<void, unknown>(() =>
    call(changeApi.$put({ param: { number }, json: { title, description, items } })),
  );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={items.length === 0 || title.trim() === ""}
        busy={amend.isPending}
        onClick={() => amend.mutate(undefined, { onSuccess: onClose })}
      >
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title="Edit the change"
      description="The items that stay keep their verdicts, unless you add or remove a draft of their service."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3 [&_fieldset]:flex-col">
        <TextField label="Title" value={title} onChange={setTitle} />
        <TextField multiline label="Description" value={description} onChange={setDescription} />
        {amend.error && <Notice tone="danger">{amend.error.message}</Notice>}
        <CheckboxGroup
          label="Drafts in it"
          options={offered.map((item) => ({
            value: keyOf(item),
            label: `${item.name} (${KIND_NAMES[item.kind].toLowerCase()})`,
          }))}
          values={chosen}
          onChange={choose}
        />
      </div>
    </Dialog>
  );
}
