import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api, call } from "@/components/data/api";
import { PathsView } from "@/components/quality/paths/paths-view";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { Scope } from "@/db/daily-counts";
import type { Paths } from "@/lib/domain/paths";
import { INSIGHTS_KEY } from "./insights-data";

const NONE =
  "No conversation has moved from one behavior to another. Only turns with a conversation id can show it.";

export function TrafficPaths({ scope }: { scope: Scope }): ReactElement {
  const query = useQuery<Paths>({
    queryKey: [INSIGHTS_KEY, "paths", scope],
    queryFn: () => call(api.insights.paths.$get({ query: scope })),
    refetchOnWindowFocus: false,
  });
  return (
    <Section title="Paths between behaviors" description="In the latest conversations.">
      <QueryState query={query}>{(paths) => <PathsView paths={paths} none={NONE} />}</QueryState>
    </Section>
  );
}
