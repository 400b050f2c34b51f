import { Siren, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { ReleaseSummary } from "@/lib/shipping/releases/history";
import { RollbackDialog } from "./rollback-dialog";
import { WithdrawDialog } from "./withdraw-dialog";

/** A link with `?withdraw=ID` opens the dialog on that behavior. */
function WithdrawButton({ live }: { live: number }): ReactElement {
  const [linked] = useQueryValue("withdraw");
  const [behavior, open] = useState(linked);
  return (
    <>
      <Button variant="danger" icon={Siren} onClick={() => open("")}>
        Withdraw a behavior…
      </Button>
      {behavior !== null && <WithdrawDialog live={live} behavior={behavior} onClose={() => open(null)} />}
    </>
  );
}

function RollbackButton({ number }: { number: number }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="danger" icon={Undo2} onClick={() => setOpen(true)}>
        Roll back to this…
      </Button>
      {open && <RollbackDialog number={number} onClose={() => setOpen(false)} />}
    </>
  );
}

/** What a reviewer may do alone: withdraw from the live release, or go back to an earlier one. */
export function IncidentButton({
  release: { number, replaced_at, rollout },
}: {
  release: ReleaseSummary;
}): ReactNode {
  if (!usePermission("review")) return null;
  return replaced_at === null && rollout?.side !== "older" ? (
    <WithdrawButton live={number} />
  ) : (
    <RollbackButton number={number} />
  );
}
