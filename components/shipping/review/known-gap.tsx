import { type ReactNode, useState } from "react";
import { usePermission } from "@/components/data/session";
import { useSaveItem } from "@/components/data/workspace";
import { useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { Button } from "@/components/ui/button";
import type { Scenario } from "@/lib/domain/scenario";
import type { Item } from "@/lib/domain/snapshot";

export function MarkKnownGap({
  scenario: { id, version, content },
}: {
  scenario: Item<Scenario>;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const save = useSaveItem("scenarios");
  const mutation = useReviewAction(async (known_gap: string) => {
    await save.mutateAsync({
      id,
      base_version: version,
      content: { ...content, known_gap },
      note: "Marked as a known gap",
    });
    return "Marked as a known gap";
  });
  if (!usePermission("review")) return null;
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        Known gap…
      </Button>
      {open && (
        <ReasonDialog
          title={`Mark as a known gap: ${content.name}`}
          description="The case still runs, but blocks nothing, and every release lists it. Only a case that has never passed can be one."
          label="Why is the gap acceptable for now?"
          action="Mark as a known gap"
          mutation={mutation}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
