"use client";

import { RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import {
  RUNS_HREF,
  useCancelRun,
  useRun,
  useStartRun,
} from "@/components/playground/to-scenario/scenario-data";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { When } from "@/components/ui/when";
import { OutcomeBadge, runOutcome } from "./outcome-badge";
import { RunReport } from "./run-report";
import { RunProgress, RunResults } from "./run-status";
import { suiteName } from "./run-wording";

export function RunPage({ number }: { number: number }): ReactElement {
  const query = useRun(number);
  const workspace = useWorkspace().data;
  const start = useStartRun();
  const cancel = useCancelRun(number);
  const run = query.data;
  const detail = run && (
    <>
      <OutcomeBadge outcome={runOutcome(run)} />
      <span className="text-xs">
        <When at={run.started_at} />, by {run.author}
      </span>
    </>
  );
  return (
    <>
      <PageHeader
        parent={{ label: "Runs", href: RUNS_HREF }}
        title={`Run ${number}${run ? `: ${suiteName(run.suite, workspace)}` : ""}`}
        explain={["Scenario", "Safety suite", "Known gap", "Local selector"]}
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
          loaded.progress ? (
            <RunProgress unit="case" progress={loaded.progress} cancel={cancel} />
          ) : (
            <RunResults unit="case" run={loaded}>
              {loaded.report && <RunReport report={loaded.report} />}
            </RunResults>
          )
        }
      </QueryState>
    </>
  );
}
