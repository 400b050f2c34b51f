import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { api, call } from "@/components/data/api";
import { Pages } from "@/components/data/pages";
import { usePermission } from "@/components/data/session";
import { PathsView } from "@/components/quality/paths/paths-view";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { Scope } from "@/db/daily-counts";
import type { Paths } from "@/lib/domain/paths";
import type { Summary } from "@/lib/monitoring/insights/summary";
import { BehaviorTable } from "./behavior-table";
import { DecisionTable } from "./decision-table";
import { type Figure, Figures } from "./figures";
import { INSIGHTS_KEY, useDecisions } from "./insights-data";
import { Outliers } from "./outliers";
import { RubricSample } from "./rubric-sample";
import { TurnsChart } from "./turns-chart";
import { UnmatchedGroups } from "./unmatched-groups";

const NONE =
  "No conversation has moved from one behavior to another. Only turns with a conversation id can show it.";

function TrafficPaths({ scope }: { scope: Scope }): ReactElement {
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

const NEAR_MISSES = 10;

interface SummaryViewProps {
  summary: Summary;
  figures?: Figure[];
  /** Sections that follow the figures. */
  children?: ReactNode;
}

/** The same for real traffic and for a batch run. */
export function SummaryView({ summary, figures, children }: SummaryViewProps): ReactElement {
  const { traffic, service_id, days, total } = summary;
  const scope = { traffic, service_id };
  const nearMisses = useDecisions({ ...scope, only: "near_miss" }, NEAR_MISSES);
  const mayRead = usePermission("author");
  return (
    <div>
      <Figures summary={summary} first={figures} />
      {children}
      <Outliers summary={summary} />
      {days.length > 0 && (
        <Section title="Turns each day" description="Days are in UTC.">
          <TurnsChart days={days} />
        </Section>
      )}
      {total.matched > 0 && <BehaviorTable summary={summary} />}
      {total.matched > 0 && <TrafficPaths scope={scope} />}
      <Section
        title="Near misses on safeguards"
        explain={["Safeguard", "Unsure", "Confidence", "Threshold"]}
        description="A safeguard was unsure, came close to its threshold or was shut out."
      >
        <Pages query={nearMisses} empty={<p className="text-muted">None.</p>}>
          {(decisions) => <DecisionTable label="Near misses" decisions={decisions} className="-mx-5" />}
        </Pages>
      </Section>
      {mayRead && <UnmatchedGroups scope={scope} />}
      {mayRead && <RubricSample scope={scope} />}
    </div>
  );
}
