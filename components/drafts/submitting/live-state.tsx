import { Send } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { ItemKey } from "@/lib/domain/change";
import type { ItemState } from "@/lib/shipping/review/item-states";
import { changeHref } from "./links";
import { useItemState } from "./review-data";
import { SubmitDialog } from "./submit-dialog";

function Pending({ state, change, latest_version }: ItemState): ReactElement {
  if (state === "withdrawn") return <span className="font-medium text-danger">Withdrawn</span>;
  if (change === null) return <span className="font-medium text-warning">Draft v{latest_version}</span>;
  return (
    <Link href={changeHref(change)} className="font-medium text-accent hover:underline">
      In review
    </Link>
  );
}

/** What production runs, beside what is waiting. */
export function LiveState(key: ItemKey): ReactNode {
  const item = useItemState(key);
  if (!item) return null;
  return (
    <span className="whitespace-nowrap text-faint text-xs">
      {item.live_version === null ? "Not live" : `Live v${item.live_version}`}
      {item.state !== "live" && (
        <>
          {" · "}
          <Pending {...item} />
        </>
      )}
    </span>
  );
}

/** For an editor's header. It waits until the edits are saved, since only saved versions can be submitted. */
export function SubmitButton({ dirty, ...key }: ItemKey & { dirty: boolean }): ReactNode {
  const item = useItemState(key);
  const canAuthor = usePermission("author");
  const [open, setOpen] = useState(false);
  if (!item || !canAuthor) return null;
  return (
    <>
      {item.state === "draft" && !dirty && (
        <Button variant="primary" icon={Send} onClick={() => setOpen(true)}>
          Submit…
        </Button>
      )}
      {open && <SubmitDialog drafts={[item]} onClose={() => setOpen(false)} />}
    </>
  );
}
