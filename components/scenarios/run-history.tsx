"use client";

import { History } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { NameCell } from "@/components/items/name-cell";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { RunOutline } from "@/lib/scenarios/runs";
import { describeTally } from "@/lib/scenarios/wording";
import { OutcomeBadge, runOutcome } from "./outcome-badge";
import { RunButton } from "./run-button";
import { startedAt, suiteName } from "./run-wording";
import { runHref, useRuns } from "./scenario-data";

const PAGE = 50;

function RunRow({ run }: { run: RunOutline }): ReactElement {
  const { number, suite, author, digest } = run;
  const quiet = "text-muted text-xs tabular-nums";
  return (
    <tr className="hover:bg-canvas">
      <NameCell href={runHref(number)} name={`Run ${number}: ${suiteName(suite, useWorkspace().data)}`}>
        {startedAt(run)}, by {author}
      </NameCell>
      <Cell>
        <OutcomeBadge outcome={runOutcome(run)} />
      </Cell>
      <Cell className={quiet}>{digest && describeTally(digest.summary.independent)}</Cell>
      <Cell className={quiet}>{digest?.summary.failures.miss}</Cell>
      <Cell className={quiet}>{digest?.summary.failures.false_alarm}</Cell>
      <Cell className={quiet}>{digest && (digest.models.selector ?? "Local")}</Cell>
    </tr>
  );
}

export function RunHistory(): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  const query = useRuns(limit);

  function table(runs: RunOutline[]): ReactElement {
    return (
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Table aria-label="Runs">
          <thead>
            <tr>
              <HeadCell>Run</HeadCell>
              <HeadCell className="w-26">Result</HeadCell>
              <HeadCell className="w-56">Independent cases</HeadCell>
              <HeadCell className="w-16">Misses</HeadCell>
              <HeadCell className="w-24">False alarms</HeadCell>
              <HeadCell className="w-28">Selector</HeadCell>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <RunRow key={run.number} run={run} />
            ))}
          </tbody>
        </Table>
        {runs.length >= limit && (
          <Button className="mx-5 my-3" onClick={() => setLimit(limit + PAGE)}>
            Show older runs
          </Button>
        )}
      </div>
    );
  }

  const empty = (
    <EmptyState
      icon={History}
      title="No runs yet"
      description="Each run of a suite is kept here with its results."
    />
  );
  return (
    <>
      <PageHeader parent={{ label: "Scenarios", href: "/scenarios" }} title="Runs">
        <RunButton />
      </PageHeader>
      <QueryState query={query}>{(runs) => (runs.length > 0 ? table(runs) : empty)}</QueryState>
    </>
  );
}
