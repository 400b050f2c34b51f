import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useOpenPlan } from "@/components/playground/use-open-plan";
import { Button } from "@/components/ui/button";
import type { CaseResult } from "@/lib/domain/scenario-result";

/** Replays the case up to its first failed turn, so that the playground shows that turn's trace. */
export function OpenInPlayground({ result }: { result: CaseResult }): ReactNode {
  const { busy, open } = useOpenPlan();
  const { script, turns_before = 0, ...who } = result.played;
  const failedTurn = result.checks.find(({ status }) => status === "failed")?.turn ?? undefined;
  const turns = script.turns.slice(0, failedTurn && failedTurn - turns_before);
  if (turns.length === 0) return null;
  const plan = { ...who, service_id: result.service.id, pinned: null, origin: null };
  return (
    <Button
      size="sm"
      icon={MessagesSquare}
      busy={busy}
      onClick={() => open({ ...plan, script: { ...script, turns } })}
    >
      Open in playground
    </Button>
  );
}
