import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, call } from "@/components/data/api";
import { type PagesQuery, usePages } from "@/components/data/pages";
import type { Scope } from "@/db/daily-counts";
import type { DecisionFilter, StoredDecision } from "@/lib/domain/decision";
import type { Page } from "@/lib/domain/paging";
import type { Summary } from "@/lib/monitoring/insights/summary";

export const INSIGHTS_KEY = "insights";
const REFRESH_MS = 30_000;

export function decisionsHref(filter: DecisionFilter): string {
  const given = Object.entries(filter).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `/decisions?${new URLSearchParams(given)}`;
}

export function useSummary(scope: Scope): UseQueryResult<Summary> {
  return useQuery<Summary>({
    queryKey: [INSIGHTS_KEY, "summary", scope],
    queryFn: () => call(api.insights.summary.$get({ query: scope })),
    staleTime: 0,
    refetchInterval: REFRESH_MS,
  });
}

export function useDecisions(filter: DecisionFilter, limit: number): PagesQuery<Page<StoredDecision>> {
  return usePages<Page<StoredDecision>>([INSIGHTS_KEY, "decisions", filter, limit], (cursor) =>
    call(api.insights.decisions.$get({ query: { ...filter, limit, cursor } })),
  );
}
