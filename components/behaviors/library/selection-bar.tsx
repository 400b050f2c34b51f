import { Bot, CircleSlash, PenLine, Send, Sparkles, Tag, Undo2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { BulkWaiveDialog } from "@/components/behaviors/findings/bulk-waive";
import { useModelStatus } from "@/components/data/status";
import { useItemStates } from "@/components/drafts/submitting/review-data";
import { SubmitDialog } from "@/components/drafts/submitting/submit-dialog";
import { Button } from "@/components/ui/button";
import { counted } from "@/lib/domain/display";
import type { Workspace } from "@/lib/domain/snapshot";
import { DiscardDialog, ServicesDialog, TagsDialog } from "./bulk-edits";
import { InstructionsDialog } from "./bulk-instructions";
import { SuggestDialog } from "./bulk-suggest";
import type { Selection } from "./use-selection";

export function SelectionBar({
  selection,
  workspace,
}: {
  selection: Selection;
  workspace: Workspace;
}): ReactElement {
  const { behaviors } = selection;
  const [open, setOpen] = useState<string>();
  const hasModel = Boolean(useModelStatus().data?.chat_model);
  const ids = new Set(behaviors.map(({ id }) => id));
  const drafts = (useItemStates().data?.items ?? []).filter(
    ({ kind, id, state }) => kind === "behaviors" && ids.has(id) && state !== "live",
  );
  const drafted = new Set(drafts.map(({ id }) => id));
  const live = new Set(drafts.filter(({ live_version }) => live_version !== null).map(({ id }) => id));
  const unsubmitted = drafts.filter(({ state }) => state === "draft");
  const props = { behaviors, workspace, onClose: () => setOpen(undefined) };

  const actions = [
    { label: "Assign services", icon: Bot, dialog: <ServicesDialog {...props} /> },
    { label: "Set details", icon: Tag, dialog: <TagsDialog {...props} /> },
    { label: "Instructions", icon: PenLine, dialog: <InstructionsDialog {...props} /> },
    {
      label: "Suggest triggers",
      icon: Sparkles,
      dialog: <SuggestDialog {...props} />,
      obstacle: !hasModel && "This needs a chat model, which an admin names under Models.",
    },
    {
      label: "Waive",
      icon: CircleSlash,
      dialog: (
        <BulkWaiveDialog
          title={`Waive findings on ${counted(behaviors.length, "behavior")}`}
          narrow={(all) => all.filter((finding) => finding.behaviors.some(({ id }) => ids.has(id)))}
          onClose={props.onClose}
        />
      ),
    },
    {
      label: "Submit",
      icon: Send,
      dialog: <SubmitDialog drafts={unsubmitted} onClose={props.onClose} />,
      obstacle: unsubmitted.length === 0 && "None of them has a draft that waits to be submitted.",
    },
    {
      label: "Discard",
      icon: Undo2,
      dialog: (
        <DiscardDialog {...props} behaviors={behaviors.filter(({ id }) => drafted.has(id))} live={live} />
      ),
      obstacle: drafts.length === 0 && "None of them has a draft.",
    },
  ];
  return (
    <section
      aria-label="Selection"
      className="flex shrink-0 items-center gap-2 border-t bg-accent-soft px-5 py-2"
    >
      <p className="shrink-0 font-medium tabular-nums">{behaviors.length.toLocaleString("en")} selected</p>
      <Button size="sm" variant="ghost" className="mr-auto" onClick={() => selection.setAll(false)}>
        Deselect
      </Button>
      {actions.map(({ label, icon, obstacle }) => (
        <Button
          key={label}
          size="sm"
          icon={icon}
          className="max-xl:[&>svg]:hidden"
          disabled={Boolean(obstacle)}
          title={obstacle || undefined}
          onClick={() => setOpen(label)}
        >
          {label}
        </Button>
      ))}
      {actions.find(({ label }) => label === open)?.dialog}
    </section>
  );
}
