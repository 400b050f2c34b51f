"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History, Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { useWorkspace } from "@/components/data/workspace";
import { NameCell } from "@/components/drafts/items/name-cell";
import { POLL_MS, runHref, useRuns } from "@/components/playground/to-scenario/scenario-data";
import { type OUTCOMES, OutcomeBadge, runOutcome } from "@/components/quality/scenarios/outcome-badge";
import { sideName, suiteName } from "@/components/quality/scenarios/run-wording";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { counted } from "@/lib/domain/display";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { BatchRun } from "@/lib/monitoring/insights/batches";
import type { RunOutline } from "@/lib/quality/scenarios/runs";
import { describeTally } from "@/lib/quality/scenarios/wording";
import { NewRun } from "./new-run";

const PAGE = 50;

interface Line {
  href: string;
  name: string;
  at: string;
  author: string;
  outcome: keyof typeof OUTCOMES;
  tried: string;
  ranOn: string;
}

function ofSuite(run: RunOutline, workspace: Snapshot | undefined): Line {
  const { number, suite, started_at: at, author, digest } = run;
  return {
    ...{ href: runHref(number), name: suiteName(suite, workspace), at, author, outcome: runOutcome(run) },
    tried: digest ? describeTally(digest.summary.independent) : "",
    ranOn: ["Drafts", digest?.models.selector].filter(Boolean).join(", "),
  };
}

function ofFile({ number, file, created_at: at, author, sides, turns, state }: BatchRun): Line {
  return {
    ...{
      href: `/batches/${number}`,
      name: `${file} on ${sides[0]?.service.name}`,
      at,
      author,
      outcome: state,
    },
    tried: counted(turns, "message"),
    ranOn: [sides.map(sideName).join(" and "), sides[0]?.selector].filter(Boolean).join(", "),
  };
}

function RunTable({ lines }: { lines: readonly Line[] }): ReactElement {
  return (
    <Table aria-label="Runs">
      <thead>
        <tr>
          <HeadCell>Run</HeadCell>
          <HeadCell className="w-28">Result</HeadCell>
          <HeadCell className="w-56">What it tried</HeadCell>
          <HeadCell className="w-48">Ran on</HeadCell>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ href, name, at, author, outcome, tried, ranOn }) => (
          <tr key={href} className="hover:bg-canvas">
            <NameCell href={href} name={name}>
              <When at={at} />, by {author}
            </NameCell>
            <Cell>
              <OutcomeBadge outcome={outcome} />
            </Cell>
            <Cell className="text-muted text-xs tabular-nums">{tried}</Cell>
            <Cell className="text-muted text-xs">{ranOn}</Cell>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** Reports that later edits do not change: of scenarios, and of files. */
export function RunsScreen(): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  const [isStarting, setIsStarting] = useState(false);
  const [workspace, suites] = [useWorkspace().data, useRuns(limit)];
  const files = useQuery<BatchRun[]>({
    queryKey: ["batches", limit],
    queryFn: () => call(api.batches.$get({ query: { limit } })),
    placeholderData: keepPreviousData,
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(({ progress }) => progress) ? POLL_MS : false),
  });

  function list(ofSuites: RunOutline[], ofFiles: BatchRun[]): ReactElement {
    const lines = [...ofSuites.map((run) => ofSuite(run, workspace)), ...ofFiles.map(ofFile)].sort((a, b) =>
      b.at.localeCompare(a.at),
    );
    return lines.length === 0 ? (
      <EmptyState
        icon={History}
        title="No runs yet"
        description="A run checks every scenario in full, or tries a file of messages once. Its report is kept, and you can share it."
      />
    ) : (
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <RunTable lines={lines.slice(0, limit)} />
        {lines.length >= limit && (
          <Button className="mx-5 my-3" onClick={() => setLimit(limit + PAGE)}>
            Show older runs
          </Button>
        )}
      </div>
    );
  }

  return (
    <>
      <PageHeader title="Runs">
        <Button variant="primary" icon={Play} disabled={!workspace} onClick={() => setIsStarting(true)}>
          New run
        </Button>
      </PageHeader>
      <QueryState query={suites}>
        {(ofSuites) => <QueryState query={files}>{(ofFiles) => list(ofSuites, ofFiles)}</QueryState>}
      </QueryState>
      {isStarting && workspace && <NewRun workspace={workspace} onClose={() => setIsStarting(false)} />}
    </>
  );
}
