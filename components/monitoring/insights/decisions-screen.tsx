"use client";

import { useQueryClient } from "@tanstack/react-query";
import { ScanSearch } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { Pages } from "@/components/data/pages";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { useQueryValue } from "@/components/ui/use-query-value";
import { type DecisionFilter, decisionFilterSchema, isSimulated } from "@/lib/domain/decision";
import { DecisionFilters } from "./decision-filters";
import { DecisionTable } from "./decision-table";
import { DeleteRecorded } from "./delete-recorded";
import { INSIGHTS_KEY, useDecisions } from "./insights-data";
import { TouchedConversations } from "./touched-conversations";
import { trafficName } from "./wording";

const PAGE = 50;

const EMPTY = (
  <EmptyState
    icon={ScanSearch}
    title="No decisions found"
    description="Each real turn is recorded here with its scores and reasons, until the retention period ends."
  />
);

function Turns({ filter }: { filter: DecisionFilter }): ReactElement {
  return (
    <Pages query={useDecisions(filter, PAGE)} empty={EMPTY}>
      {(decisions) => <DecisionTable label="Decisions" decisions={decisions} />}
    </Pages>
  );
}

export function DecisionsScreen(): ReactElement {
  const [router, params] = [useRouter(), useSearchParams()];
  const [view, setView] = useQueryValue("view");
  const parsed = decisionFilterSchema.safeParse(Object.fromEntries(params));
  const filter = parsed.data ?? {};
  const { traffic = "live", conversation_id, behavior_id, version } = filter;
  const listsConversations = view === "conversations";
  const client = useQueryClient();

  function search(query: URLSearchParams): void {
    if (listsConversations && query.has("behavior_id")) query.set("view", view);
    router.push(`/decisions?${query}`);
    // The same search has the same address, so nothing else would ask again.
    void client.resetQueries({ queryKey: [INSIGHTS_KEY] });
  }

  return (
    <>
      <PageHeader
        title="Decisions"
        explain={["Score", "Threshold", "Safeguard", "Degraded"]}
        detail={isSimulated(traffic) && <Badge tone="warning">{trafficName(traffic)}</Badge>}
      >
        {behavior_id && (
          <Button onClick={() => setView(listsConversations ? null : "conversations")}>
            {listsConversations ? "List turns" : "List conversations"}
          </Button>
        )}
        {conversation_id && (
          <DeleteRecorded query={{ conversation_id, traffic, service_id: filter.service_id }} />
        )}
      </PageHeader>
      <DecisionFilters key={JSON.stringify(filter)} filter={filter} onSearch={search} />
      {parsed.error && (
        <Notice tone="warning" className="mx-5 mt-3">
          The search in this address could not be read, so all live decisions are shown.
        </Notice>
      )}
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        {behavior_id && listsConversations ? (
          <TouchedConversations query={{ traffic, behavior_id, version }} empty={EMPTY} />
        ) : (
          <Turns key={JSON.stringify(filter)} filter={filter} />
        )}
      </div>
    </>
  );
}
