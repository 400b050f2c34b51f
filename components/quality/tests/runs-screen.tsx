"use client";

import { History, Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { Pages, usePages } from "@/components/data/pages";
import { useWorkspace } from "@/components/data/workspace";
import { NameCell } from "@/components/drafts/items/name-cell";
import { POLL_MS, runHref } from "@/components/playground/to-scenario/scenario-data";
import { type OUTCOMES, OutcomeBadge, runOutcome } from "@/components/quality/scenarios/outcome-badge";
import { sideName, suiteName } from "@/components/quality/scenarios/run-wording";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { counted } from "@/lib/domain/display";
import type { Page } from "@/lib/domain/paging";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { AnyRun, BatchRun } from "@/lib/monitoring/insights/batches";
import type { RunOutline } from "@/lib/quality/scenarios/runs";
import { describeTally } from "@/lib/quality/scenarios/wording";
import { NewRun } from "./new-run";

const EMPTY = (
  <EmptyState
    icon={History}
    title="No runs yet"
    description="A run checks every scenario in full, or tries a file of messages once. Its report is kept, and you can share it."
  />
);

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
  const [isStarting, setIsStarting] = useState(false);
  const workspace = useWorkspace().data;
  const query = usePages<Page<AnyRun>>(["runs"], (cursor) => call(api.runs.$get({ query: { cursor } })), {
    refetchInterval: (pages) => pages.some(({ data }) => data.some(({ progress }) => progress)) && POLL_MS,
  });
  const lineOf = (run: AnyRun): Line => ("suite" in run ? ofSuite(run, workspace) : ofFile(run));

  return (
    <>
      <PageHeader title="Runs">
        <Button variant="primary" icon={Play} disabled={!workspace} onClick={() => setIsStarting(true)}>
          New run
        </Button>
      </PageHeader>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Pages query={query} empty={EMPTY}>
          {(runs) => <RunTable lines={runs.map(lineOf)} />}
        </Pages>
      </div>
      {isStarting && workspace && <NewRun workspace={workspace} onClose={() => setIsStarting(false)} />}
    </>
  );
}
