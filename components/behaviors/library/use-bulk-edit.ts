import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { refreshWorkspace } from "@/components/data/workspace";
import { weakeningQuestion } from "@/components/drafts/weakening";
import { useAsk } from "@/components/ui/ask";
import { offerUndo } from "@/components/ui/offer-undo";
import type { BulkEdit, BulkOutcome } from "@/lib/authoring/bulk-edit";
import { counted } from "@/lib/domain/display";

type Versions = Readonly<BulkOutcome["saved"]>;

function send(items: Versions, edit: BulkEdit, accept_weakening: boolean): Promise<BulkOutcome> {
  const behaviors = items.map(({ id, version }) => ({ id, version }));
  return call(api.bulk.edits.$post({ json: { behaviors, edit, accept_weakening } }));
}

/** Saves an edit of several behaviors, and offers to undo it. Resolves to false if the author backs out. */
export function useBulkEdit(): (behaviors: Versions, edit: BulkEdit) => Promise<boolean> {
  const [ask, client] = [useAsk(), useQueryClient()];

  async function undo(saved: Versions): Promise<void> {
    await send(saved, { type: "undo" }, true).then(
      () => toast("Undone"),
      (error: Error) => toast.error("Nothing was undone", { description: error.message }),
    );
    await refreshWorkspace(client);
  }

  return async (behaviors, edit) => {
    let outcome = await send(behaviors, edit, false);
    if (outcome.weakened.length > 0) {
      if (!(await ask(weakeningQuestion(outcome.weakened)))) return false;
      outcome = await send(behaviors, edit, true);
    }
    const { saved } = outcome;
    if (saved.length === 0) toast("Nothing has changed");
    else offerUndo(`Saved ${counted(saved.length, "behavior")}`, () => undo(saved));
    return true;
  };
}
