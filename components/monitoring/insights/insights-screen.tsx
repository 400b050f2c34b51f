"use client";

import { ChartColumn } from "lucide-react";
import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { ServiceSelect } from "@/components/services/service-select";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Scope } from "@/db/daily-counts";
import { counted } from "@/lib/domain/display";
import { inUse } from "@/lib/domain/snapshot";
import type { Summary } from "@/lib/monitoring/insights/summary";
import { useSummary } from "./insights-data";
import { SummaryView } from "./summary-view";
import { describeChange, REAL_OPTIONS } from "./wording";

const MEASURES = { matched: "turns with a behavior", overrides: "overrides", degraded: "degraded turns" };

function NoTraffic(): ReactElement {
  return (
    <EmptyState
      icon={ChartColumn}
      title="No traffic in the last 30 days"
      description="Real turns show here once an app is connected. Until then, a run on a file of messages shows what your behaviors would do."
    >
      <div className="flex gap-2">
        <ButtonLink href="/tests/runs" variant="primary">
          Try a file of messages
        </ButtonLink>
        <ButtonLink href="/connect">Connect an app</ButtonLink>
      </div>
    </EmptyState>
  );
}

function Notices({ summary: { traffic, dropped, changes } }: { summary: Summary }): ReactElement {
  return (
    <div className="flex flex-col gap-2 px-5 pt-3 empty:hidden">
      {traffic === "shadow" && (
        <Notice>This is what would have fired. In shadow mode nothing is applied.</Notice>
      )}
      {changes.map((change) => (
        <Notice key={change.measure} tone="warning" title={`Sudden change in ${MEASURES[change.measure]}`}>
          {describeChange(change)}.
        </Notice>
      ))}
      {dropped > 0 && (
        <Notice tone="warning">
          Across all services, {counted(dropped, "turn")} could not be recorded in the last 30 days. They were
          answered, but are not counted here.
        </Notice>
      )}
    </div>
  );
}

function Traffic({ scope }: { scope: Scope }): ReactElement {
  return (
    <QueryState query={useSummary(scope)}>
      {(summary) => (
        <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto print:block print:overflow-visible">
          <Notices summary={summary} />
          {summary.total.turns > 0 ? <SummaryView summary={summary} /> : <NoTraffic />}
        </div>
      )}
    </QueryState>
  );
}

export function InsightsScreen(): ReactElement {
  const workspace = useWorkspace();
  const [chosen, setService] = useQueryValue("service");
  const [kind, setTraffic] = useQueryValue("traffic");
  const services = inUse(workspace.data?.services ?? []);
  const service = services.find(({ id }) => id === chosen) ?? services[0];
  const traffic = kind === "shadow" ? kind : "live";
  return (
    <>
      <PageHeader title="Insights" explain={["Override", "Degraded", "Escalation"]}>
        {service && <ServiceSelect services={services} value={service.id} onChange={setService} />}
        <Select<string> aria-label="Traffic" value={traffic} options={REAL_OPTIONS} onChange={setTraffic} />
      </PageHeader>
      <QueryState query={workspace}>
        {() =>
          service ? (
            <Traffic key={`${traffic} ${service.id}`} scope={{ traffic, service_id: service.id }} />
          ) : (
            <NoTraffic />
          )
        }
      </QueryState>
    </>
  );
}
