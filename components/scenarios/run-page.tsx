"use client";

import { RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { counted } from "@/components/trace/wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { ProgressBar } from "@/components/ui/progress-bar";
import { QueryState } from "@/components/ui/query-state";
import type { Run } from "@/lib/scenarios/runs";
import { OutcomeBadge, runOutcome } from "./outcome-badge";
import { RunReport } from "./run-report";
import { startedAt, suiteName } from "./run-wording";
import { useCancelRun, useRun, useStartRun } from "./scenario-data";

function Progress({ number, done, total }: { number: number; done: number; total: number }): ReactElement {
  const cancel = useCancelRun(number);
  return (
    <div className="m-auto flex w-80 flex-col items-center gap-3 text-center">
      <p className="font-medium tabular-nums">
        {done === 0 ? "Getting ready" : `${done} of ${counted(total, "case")}`}
      </p>
      <ProgressBar label="Cases run" done={done} total={total} />
      <p className="text-muted text-xs">You can leave this page. The run goes on.</p>
      <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </div>
  );
}

function Results({ run: { state, error, outdated, report } }: { run: Run }): ReactElement {
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="flex flex-col gap-2 px-5 pt-3 empty:hidden">
        {state === "cancelled" && (
          <Notice>This run was cancelled. It shows only the cases that it reached.</Notice>
        )}
        {state === "broken" && (
          <Notice tone="danger" title="This run stopped early">
            {error}
          </Notice>
        )}
        {outdated && <Notice>Something was saved after this run began, so a new run may differ.</Notice>}
      </div>
      {report && <RunReport report={report} />}
    </div>
  );
}

export function RunPage({ number }: { number: number }): ReactElement {
  const query = useRun(number);
  const workspace = useWorkspace().data;
  const start = useStartRun();
  const run = query.data;
  const detail = run && (
    <>
      <OutcomeBadge outcome={runOutcome(run)} />
      <span className="text-xs">
        {startedAt(run)}, by {run.author}
      </span>
    </>
  );
  return (
    <>
      <PageHeader
        parent={{ label: "Runs", href: "/scenarios/runs" }}
        title={`Run ${number}${run ? `: ${suiteName(run.suite, workspace)}` : ""}`}
        detail={detail}
      >
        {run && !run.progress && (
          <Button icon={RotateCw} busy={start.isPending} onClick={() => start.mutate(run.suite)}>
            Run again
          </Button>
        )}
      </PageHeader>
      <QueryState query={query}>
        {(loaded) =>
          loaded.progress ? <Progress number={number} {...loaded.progress} /> : <Results run={loaded} />
        }
      </QueryState>
    </>
  );
}
