"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Layers, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { INSIGHTS_KEY } from "@/components/insights/insights-data";
import { formatCount } from "@/components/insights/wording";
import { NameCell } from "@/components/items/name-cell";
import { When } from "@/components/review/when";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { BatchRun } from "@/lib/insights/batches";
import { NewBatch } from "./new-batch";
import { POLL_MS, STATES, sideName } from "./wording";

const PAGE = 50;

function Row({
  run: { number, file, created_at, author, sides, turns, state },
}: {
  run: BatchRun;
}): ReactElement {
  return (
    <tr className="hover:bg-canvas">
      <NameCell href={`/batches/${number}`} name={`Run ${number}: ${file}`}>
        <When at={created_at} />, by {author}
      </NameCell>
      <Cell className="text-muted text-xs">{sides[0]?.service.name}</Cell>
      <Cell className="text-muted text-xs">{sides.map(sideName).join(" and ")}</Cell>
      <Cell className="text-muted text-xs tabular-nums">{formatCount(turns)}</Cell>
      <Cell>
        <Badge tone={state === "broken" ? "danger" : "neutral"}>{STATES[state]}</Badge>
      </Cell>
    </tr>
  );
}

export function BatchList(): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  const [adding, setAdding] = useState(false);
  const query = useQuery<BatchRun[]>({
    queryKey: [INSIGHTS_KEY, "batches", limit],
    queryFn: () => call(api.batches.$get({ query: { limit } })),
    placeholderData: keepPreviousData,
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(({ progress }) => progress) ? POLL_MS : false),
  });

  function table(runs: BatchRun[]): ReactElement {
    return (
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Table aria-label="Batch runs">
          <thead>
            <tr>
              <HeadCell>Run</HeadCell>
              <HeadCell className="w-36">Service</HeadCell>
              <HeadCell className="w-44">Ran against</HeadCell>
              <HeadCell className="w-20">Turns</HeadCell>
              <HeadCell className="w-32">State</HeadCell>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <Row key={run.number} run={run} />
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
      icon={Layers}
      title="No batch runs yet"
      description="Upload messages or transcripts to see which behaviors fire, which never do, and what nothing covers."
    />
  );
  return (
    <>
      <PageHeader title="Batch runs">
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          New run
        </Button>
      </PageHeader>
      <QueryState query={query}>{(runs) => (runs.length > 0 ? table(runs) : empty)}</QueryState>
      {adding && <NewBatch onClose={() => setAdding(false)} />}
    </>
  );
}
