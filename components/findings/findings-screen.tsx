"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck, ListChecks, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { api, call } from "@/components/data/api";
import { useWorkspace, WORKSPACE_KEY } from "@/components/data/workspace";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { Finding } from "@/lib/checks/finding";
import type { Workspace } from "@/lib/domain/snapshot";
import { FilterBar } from "./filter-bar";
import { type Filters, filterFindings, findingsUrl, isFiltered, NO_FILTERS, parseFilters } from "./filters";
import { FindingList } from "./finding-list";

/** Starts from the address itself, since the rendered filters can be a step behind it. */
function change(changed: Partial<Filters>): void {
  const filters = parseFilters(new URLSearchParams(window.location.search));
  window.history.replaceState(null, "", findingsUrl({ ...filters, ...changed }));
}

function Nothing({ filtered, onClear }: { filtered: boolean; onClear: () => void }): ReactElement {
  return filtered ? (
    <EmptyState icon={SearchX} title="No finding matches" description="Nothing is left under these filters.">
      <Button onClick={onClear}>Clear filters</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={CircleCheck}
      title="No open findings"
      description="The checks look for gaps, clashing triggers and risky wording in every active behavior. They run again whenever you edit one."
    />
  );
}

function Results({ findings, workspace }: { findings: Finding[]; workspace: Workspace }): ReactElement {
  const filters = parseFilters(useSearchParams());
  if (workspace.behaviors.length === 0 && findings.length === 0) {
    return (
      <EmptyState
        icon={ListChecks}
        title="Nothing to check yet"
        description="Once there are behaviors, this page lists their gaps, clashing triggers and risky wording."
      >
        <Allowed to="author">
          <ButtonLink href="/behaviors/new" variant="primary">
            Write the first behavior
          </ButtonLink>
        </Allowed>
      </EmptyState>
    );
  }
  const matching = filterFindings(findings, filters, workspace);
  return (
    <>
      {findings.length > 0 && (
        <FilterBar findings={findings} workspace={workspace} filters={filters} onChange={change} />
      )}
      {matching.length > 0 ? (
        <FindingList key={findingsUrl(filters)} findings={matching} workspace={workspace} />
      ) : (
        <Nothing filtered={isFiltered(filters) && findings.length > 0} onClear={() => change(NO_FILTERS)} />
      )}
    </>
  );
}

export function FindingsScreen(): ReactElement {
  const workspace = useWorkspace();
  const findings = useQuery<Finding[]>({
    queryKey: [WORKSPACE_KEY, "findings"],
    queryFn: () => call(api.findings.$get()),
  });
  return (
    <>
      <PageHeader title="Findings" detail={<span role="status">{findings.isFetching && "Checking…"}</span>} />
      {findings.isRefetchError && (
        <Notice
          tone="danger"
          title="These findings may be out of date"
          className="rounded-none border-b px-5"
        >
          {findings.error.message}
        </Notice>
      )}
      <QueryState query={workspace}>
        {(loaded) => (
          <QueryState query={findings}>{(all) => <Results findings={all} workspace={loaded} />}</QueryState>
        )}
      </QueryState>
    </>
  );
}
