import type { ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { counted } from "@/lib/domain/display";
import type { Run } from "@/lib/quality/scenarios/runs";
import type { Count } from "@/lib/workspace/jobs";

/** What a run goes through: a suite its cases, a batch its turns. */
type Unit = "case" | "turn";

interface RunProgressProps {
  unit: Unit;
  progress: Count;
  cancel: { isPending: boolean; mutate: () => void };
}

export function RunProgress({ unit, progress: { done, total }, cancel }: RunProgressProps): ReactElement {
  return (
    <div className="m-auto flex w-80 flex-col items-center gap-3 text-center">
      <p className="font-medium tabular-nums">
        {done === 0 ? "Getting ready" : `${done.toLocaleString("en")} of ${counted(total, unit)}`}
      </p>
      <ProgressBar label={`Count through the ${unit}s`} done={done} total={total} />
      <p className="text-muted text-xs">You can leave this page. The run goes on.</p>
      <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </div>
  );
}

interface RunResultsProps {
  unit: Unit;
  run: Pick<Run, "state" | "error"> & { outdated?: boolean };
  children: ReactNode;
}

/** A report, under whatever has to be said about how its run ended. */
export function RunResults({
  unit,
  run: { state, error, outdated },
  children,
}: RunResultsProps): ReactElement {
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto print:block print:overflow-visible">
      <div className="flex flex-col gap-2 px-5 pt-3 empty:hidden">
        {state === "cancelled" && (
          <Notice>This run was cancelled. It shows only the {unit}s that it reached.</Notice>
        )}
        {state === "broken" && (
          <Notice tone="danger" title="This run stopped early">
            {error}
          </Notice>
        )}
        {outdated && <Notice>Something was saved after this run began, so a new run may differ.</Notice>}
      </div>
      {children}
    </div>
  );
}
