import { Siren, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import type { ReleaseSummary } from "@/lib/releases/history";
import { RollbackDialog } from "./rollback-dialog";
import { WithdrawDialog } from "./withdraw-dialog";

/** What a reviewer may do alone: withdraw from the live release, or go back to an earlier one. */
export function IncidentButton({ release: { number, replaced_at } }: { release: ReleaseSummary }): ReactNode {
  const [dialog, open] = useState<"withdraw" | "rollback">();
  const close = (): void => open(undefined);
  if (!usePermission("review")) return null;
  return (
    <>
      {replaced_at === null ? (
        <Button variant="danger" icon={Siren} onClick={() => open("withdraw")}>
          Withdraw a behavior…
        </Button>
      ) : (
        <Button variant="danger" icon={Undo2} onClick={() => open("rollback")}>
          Roll back to this…
        </Button>
      )}
      {dialog === "withdraw" && <WithdrawDialog live={number} onClose={close} />}
      {dialog === "rollback" && <RollbackDialog number={number} onClose={close} />}
    </>
  );
}
