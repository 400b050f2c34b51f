"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleSlash, ListChecks, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactElement, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { api } from "@/components/data/api";
import { callForChanges } from "@/components/data/changes";
import { StillWorking, useJob } from "@/components/data/job-progress";
import { useWorkspace, WORKSPACE_KEY } from "@/components/data/workspace";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { counted } from "@/lib/domain/display";
import type { Workspace } from "@/lib/domain/snapshot";
import { type Finding, statusOf } from "@/lib/quality/checks/finding";
import { BulkWaiveDialog } from "./bulk-waive";
import { CheckSummary } from "./check-summary";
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

interface ResultsProps {
  findings: Finding[];
  workspace: Workspace;
}

function WaiveListed({ findings, workspace }: ResultsProps): ReactElement {
  const filters = parseFilters(useSearchParams());
  const [isOpen, setIsOpen] = useState(false);
  const narrow = (all: Finding[]): Finding[] => filterFindings(all, filters, workspace);
  const advisory = narrow(findings).filter((finding) => statusOf(finding) === "advisory");
  return (
    <Allowed to="author">
      {advisory.length > 1 && (
        <Button icon={CircleSlash} onClick={() => setIsOpen(true)}>
          Waive several…
        </Button>
      )}
      {isOpen && (
        <BulkWaiveDialog title="Waive listed findings" narrow={narrow} onClose={() => setIsOpen(false)} />
      )}
    </Allowed>
  );
}

function Results({ findings, workspace, isPartial }: ResultsProps & { isPartial: boolean }): ReactElement {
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
      <CheckSummary findings={matching} onChoose={(check) => change({ check })} />
      {matching.length > 0 ? (
        <FindingList key={findingsUrl(filters)} findings={matching} workspace={workspace} />
      ) : (
        !isPartial && (
          <Nothing filtered={isFiltered(filters) && findings.length > 0} onClear={() => change(NO_FILTERS)} />
        )
      )}
    </>
  );
}

export function FindingsScreen(): ReactElement {
  const workspace = useWorkspace();
  const findings = useQuery<Finding[]>({
    queryKey: [WORKSPACE_KEY, "findings"],
    queryFn: () => callForChanges("all-findings", (options) => api.findings.$get({}, options)),
  });
  const soFar = useJob<Finding[]>("findings", findings.isLoading)?.so_far;
  const shown = findings.data ?? soFar;
  return (
    <>
      <PageHeader
        title="Findings"
        explain={["Finding", "Waiver"]}
        detail={<span role="status">{findings.isRefetching && "Checking…"}</span>}
      >
        {findings.data && workspace.data && (
          <WaiveListed findings={findings.data} workspace={workspace.data} />
        )}
      </PageHeader>
      {soFar && (
        <StillWorking job="findings">
          Gaps and wording are checked, with {counted(soFar.length, "finding")} so far. The checks that
          compare triggers may add more.
        </StillWorking>
      )}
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
        {(loaded) =>
          shown ? (
            <Results findings={shown} workspace={loaded} isPartial={!findings.data} />
          ) : (
            <QueryState query={findings}>{() => null}</QueryState>
          )
        }
      </QueryState>
    </>
  );
}
