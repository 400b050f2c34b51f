"use client";

import { FlaskConical, Plus, TrendingUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { testsHref, useTestReport } from "@/components/behaviors/fixes/tests-data";
import { useWorkspace } from "@/components/data/workspace";
import { UntestedNotice } from "@/components/quality/scenarios/untested-notice";
import { NoServices } from "@/components/services/no-services";
import { ServiceSelect } from "@/components/services/service-select";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { useQueryValue } from "@/components/ui/use-query-value";
import { inUse, type Workspace } from "@/lib/domain/snapshot";
import { untestedSafeguards } from "@/lib/quality/scenarios/untested";
import { AddTests } from "./add-tests";
import { HelpfulTurns } from "./helpful-turns";
import { ImproveSheet } from "./improve-sheet";
import { rowsOf } from "./rows";
import { TestResults } from "./test-results";

interface ServiceTestsProps {
  serviceId: string;
  workspace: Workspace;
  picker: ReactNode;
}

function ServiceTests({ serviceId, workspace, picker }: ServiceTestsProps): ReactElement {
  const query = useTestReport(serviceId);
  const [set] = useQueryValue("set");
  const [dialog, setDialog] = useState<"add" | "improve">();
  const close = (): void => setDialog(undefined);
  const rows = useMemo(
    () => rowsOf(query.data?.rows ?? [], workspace, serviceId),
    [query.data, workspace, serviceId],
  );
  const untested = useMemo(
    () => untestedSafeguards({ ...workspace, snapshot: workspace }, [serviceId]),
    [workspace, serviceId],
  );
  const add = (
    <Allowed to="author">
      <Button icon={Plus} onClick={() => setDialog("add")}>
        Add tests
      </Button>
    </Allowed>
  );
  return (
    <>
      <PageHeader
        title="Tests"
        detail={
          <span role="status" className={query.isFetching ? undefined : "max-xl:sr-only"}>
            {query.isFetching ? "Running…" : "On your drafts, with no chat model"}
          </span>
        }
      >
        {picker}
        <HelpfulTurns serviceId={serviceId} />
        {rows.length > 0 && add}
        <Button
          variant="primary"
          icon={TrendingUp}
          disabled={!rows.some(({ right }) => right === false)}
          onClick={() => setDialog("improve")}
        >
          Improve
        </Button>
      </PageHeader>
      {query.data && query.error && (
        <Notice tone="danger" title="These results are out of date" className="mx-5 mt-2">
          {query.error.message}
        </Notice>
      )}
      <UntestedNotice untested={untested} />
      <QueryState query={query}>
        {(report) =>
          rows.length > 0 ? (
            <TestResults serviceId={serviceId} report={report} all={rows} />
          ) : (
            <EmptyState
              icon={FlaskConical}
              title="No tests yet"
              description="Add messages that users send, with the behavior that should apply. They run again after every save, and each wrong one offers its fixes."
            >
              {add}
            </EmptyState>
          )
        }
      </QueryState>
      {dialog === "add" && (
        <AddTests
          serviceId={serviceId}
          set={rows.find(({ test }) => test.set === set && !test.source)?.test.set}
          onClose={close}
        />
      )}
      {dialog === "improve" && <ImproveSheet serviceId={serviceId} onClose={close} />}
    </>
  );
}

export function TestsScreen(): ReactElement {
  const [query, router] = [useWorkspace(), useRouter()];
  const [wanted] = useQueryValue("service");
  const services = inUse(query.data?.services ?? []);
  const service = services.find(({ id }) => id === wanted) ?? services[0];
  if (!service || !query.data) {
    return (
      <>
        <PageHeader title="Tests" />
        <QueryState query={query}>
          {() => (
            <NoServices description="Tests show which messages a service's behaviors get wrong, and how to fix that." />
          )}
        </QueryState>
      </>
    );
  }
  const picker = (
    <ServiceSelect services={services} value={service.id} onChange={(id) => router.push(testsHref(id))} />
  );
  return <ServiceTests key={service.id} serviceId={service.id} workspace={query.data} picker={picker} />;
}
