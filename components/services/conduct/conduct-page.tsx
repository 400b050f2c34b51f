"use client";

import { Scale } from "lucide-react";
import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import { useQueryValue } from "@/components/ui/use-query-value";
import { type Behavior, isSafeguard, runsOn } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { type Decisions, decisionsOf, hasOwnConduct } from "./comparison";
import { ConductTable } from "./conduct-table";

interface Filter {
  value: string;
  label: string;
  passes: (decisions: Decisions, behavior: Behavior) => boolean;
}

const FILTERS: readonly [Filter, ...Filter[]] = [
  { value: "", label: "With conduct of their own", passes: hasOwnConduct },
  { value: "all", label: "All behaviors", passes: () => true },
  { value: "safeguards", label: "Safeguards", passes: (_, behavior) => isSafeguard(behavior) },
  { value: "sensitive", label: "Sensitive", passes: (decisions) => "sensitive_categories" in decisions },
];

function conductTabHref(serviceId: string): string {
  return `/services/${encodeURIComponent(serviceId)}?tab=conduct`;
}

interface ComparisonProps {
  service: Item<Service>;
  behaviors: readonly Item<Behavior>[];
  filter: Filter;
}

function Comparison({ service, behaviors, filter }: ComparisonProps): ReactElement {
  const rows = behaviors
    .filter(({ content }) => runsOn(content, service.id))
    .flatMap(({ id, content }) => {
      const decisions = decisionsOf(service.content, content);
      const row = { name: content.name, href: `/behaviors/${encodeURIComponent(id)}`, decisions };
      return filter.passes(decisions, content) ? [{ ...row, own: Number(hasOwnConduct(decisions)) }] : [];
    })
    .sort((a, b) => b.own - a.own || a.name.localeCompare(b.name));
  const defaults = {
    name: "Service defaults",
    href: conductTabHref(service.id),
    decisions: decisionsOf(service.content),
  };
  return (
    <>
      <p className="border-b px-5 py-2 text-muted text-xs">
        Where a behavior departs from the service's conduct. When several apply, the strictest choice holds.
      </p>
      <div className="relative min-h-0 flex-1 overflow-auto">
        <ConductTable defaults={defaults} rows={rows} />
        {rows.length === 0 && (
          <EmptyState
            icon={Scale}
            title="Nothing to compare"
            description={
              filter.value
                ? `No behavior of ${service.content.name} fits this filter.`
                : "Every behavior follows the defaults."
            }
          />
        )}
      </div>
    </>
  );
}

export function ConductPage({ serviceId }: { serviceId: string }): ReactElement {
  const query = useWorkspace();
  const [shown, show] = useQueryValue("show");
  const service = query.data?.services.find(({ id }) => id === serviceId);
  const filter = FILTERS.find(({ value }) => value === shown) ?? FILTERS[0];
  const parent = service
    ? { label: service.content.name, href: conductTabHref(service.id) }
    : { label: "Services", href: "/services" };
  return (
    <>
      <PageHeader parent={parent} title="Conduct of each behavior">
        <Select
          aria-label="Show"
          options={FILTERS}
          value={filter.value}
          onChange={(value) => show(value || null)}
        />
      </PageHeader>
      <QueryState query={query}>
        {({ behaviors }) =>
          service ? (
            <Comparison service={service} behaviors={behaviors} filter={filter} />
          ) : (
            <EmptyState
              icon={Scale}
              title="No such service"
              description="Check the address, or pick one under Services."
            />
          )
        }
      </QueryState>
    </>
  );
}
