"use client";

import { Bot, Grid3x3 } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { useJob } from "@/components/data/job-progress";
import { NoServices } from "@/components/services/no-services";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { ErrorState, QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import type { OverlapMap, ServiceName } from "@/lib/quality/overlap/service-view";
import { openService } from "./location";
import { Measuring } from "./measuring";
import { useOverlapMap, useServiceNames } from "./overlap-data";
import { ServiceOverlap } from "./service-overlap";

function ServiceMap({ service }: { service: ServiceName }): ReactElement {
  const { data: whole, error, isLoading, refetch } = useOverlapMap(service.id);
  const part = useJob<OverlapMap>(`overlap:${service.id}`, isLoading)?.so_far;
  const data = whole ?? part;
  if (!data) {
    return error ? (
      <ErrorState title="The map could not be made" error={error} onRetry={refetch} />
    ) : (
      <Measuring />
    );
  }
  if (data.behaviors.length >= 2) return <ServiceOverlap service={service} map={data} isPartial={!whole} />;
  return (
    <EmptyState
      icon={Grid3x3}
      title="Nothing to compare yet"
      description="Once this service has two active behaviors with triggers, the map shows where one could be taken for the other."
    >
      <Allowed to="author">
        <ButtonLink href="/behaviors/new" variant="primary">
          Write a behavior
        </ButtonLink>
      </Allowed>
    </EmptyState>
  );
}

function NoService({ first }: { first: ServiceName | undefined }): ReactElement {
  return first ? (
    <EmptyState icon={Bot} title="This service was not found" description="It may have been archived.">
      <Button onClick={() => openService(first.id)}>Show {first.name}</Button>
    </EmptyState>
  ) : (
    <NoServices description="The map shows which behaviors of a service could be taken for each other." />
  );
}

export function OverlapScreen(): ReactElement {
  const query = useServiceNames();
  const services = query.data ?? [];
  const wanted = useSearchParams().get("service");
  const service = wanted === null ? services[0] : services.find(({ id }) => id === wanted);
  return (
    <>
      <PageHeader
        title="Overlap"
        explain={["Overlap", "Protected", "Pair rule"]}
        detail="Where one behavior could be taken for another"
      >
        {service && services.length > 1 && (
          <Select
            aria-label="Service"
            className="w-48"
            value={service.id}
            options={services.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={openService}
          />
        )}
      </PageHeader>
      <QueryState query={query}>
        {([first]) =>
          service ? <ServiceMap key={service.id} service={service} /> : <NoService first={first} />
        }
      </QueryState>
    </>
  );
}
