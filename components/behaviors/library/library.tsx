"use client";

import { CircleCheck, Info, Library as LibraryIcon, Plus, SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { queueHref } from "@/components/behaviors/import/draft-queue";
import { type Filters, NO_FILTERS } from "@/components/data/library-url";
import { usePermission } from "@/components/data/session";
import { useWorkspace } from "@/components/data/workspace";
import { useItemStates } from "@/components/drafts/submitting/review-data";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { StoredWorkspace } from "@/db/workspace-store";
import { counted } from "@/lib/domain/display";
import { BehaviorTable } from "./behavior-table";
import { FilterBar } from "./filter-bar";
import { isFiltered } from "./filters";
import { findBehaviors, type LibraryRow } from "./find-behaviors";
import { LibraryActions } from "./library-actions";
import { SelectionBar } from "./selection-bar";
import { useFilters } from "./use-filters";
import { useSelection } from "./use-selection";

function IncompleteNote({ rows: [first] }: { rows: readonly LibraryRow[] }): ReactNode {
  if (!first) return null;
  const oneByOne = (
    <ButtonLink size="sm" href={queueHref(first.behavior.id)}>
      Open them one by one
    </ButtonLink>
  );
  return (
    <Notice
      tone="accent"
      className="shrink-0 items-center rounded-none border-b px-5 py-1.5"
      actions={oneByOne}
    >
      Tick several, or all, to set their services, category or instructions together.
    </Notice>
  );
}

interface ResultsProps {
  workspace: StoredWorkspace;
  rows: readonly LibraryRow[];
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}

function NoMatch({ workspace, filters, onChange }: ResultsProps): ReactElement {
  if (filters.status === "incomplete" && !isFiltered({ ...filters, status: "" })) {
    return (
      <EmptyState
        icon={CircleCheck}
        title="Nothing is incomplete"
        description="Every active behavior has what it needs to be submitted."
      >
        <Button onClick={() => onChange({ status: "draft" })}>Show the drafts</Button>
      </EmptyState>
    );
  }
  const archived = findBehaviors(workspace.behaviors, { ...filters, status: "archived" }).length;
  return (
    <EmptyState
      icon={SearchX}
      title="No behavior matches"
      description="Search looks for your exact words in names, domains, descriptions, triggers and instructions."
    >
      {isFiltered(filters) && <Button onClick={() => onChange(NO_FILTERS)}>Clear search and filters</Button>}
      {archived > 0 && (
        <Button onClick={() => onChange({ status: "archived" })}>Show {archived} archived</Button>
      )}
    </EmptyState>
  );
}

function Results(props: ResultsProps): ReactElement {
  const { workspace, rows, filters, onChange } = props;
  const { behaviors, services } = workspace;
  const selection = useSelection(rows);
  const canAuthor = usePermission("author");
  if (behaviors.length === 0) {
    return (
      <EmptyState
        icon={LibraryIcon}
        title="No behaviors yet"
        description="A behavior gives an agent an instruction when the conversation turns to a certain topic. It runs on a service, which describes the agent."
      >
        <Allowed to="author">
          <ButtonLink href="/import" variant="primary">
            Bring in what you have
          </ButtonLink>
          <ButtonLink href={services.length === 0 ? "/services/new" : "/behaviors/new"}>
            {services.length === 0 ? "Describe a service" : "Write the first behavior"}
          </ButtonLink>
        </Allowed>
        <ButtonLink href="/guide" variant="ghost">
          Getting started
        </ButtonLink>
      </EmptyState>
    );
  }
  return (
    <>
      <FilterBar filters={filters} workspace={workspace} onChange={onChange} />
      {canAuthor && filters.status === "incomplete" && <IncompleteNote rows={rows} />}
      {rows.length === 0 ? (
        <NoMatch {...props} />
      ) : (
        <BehaviorTable
          rows={rows}
          services={services}
          filters={filters}
          selection={canAuthor ? selection : undefined}
          onChange={onChange}
        />
      )}
      {selection.behaviors.length > 0 && <SelectionBar selection={selection} workspace={workspace} />}
    </>
  );
}

export function Library(): ReactElement {
  const query = useWorkspace();
  const [filters, onChange] = useFilters();
  const states = useItemStates().data?.items.filter(({ kind }) => kind === "behaviors") ?? [];
  const progress = new Map(states.map((state) => [state.id, state]));
  const rows = findBehaviors(query.data?.behaviors ?? [], filters, progress);
  const count = counted(rows.length, "behavior");
  return (
    <>
      <PageHeader
        title="Library"
        explain={["Behavior", "Strength", "Safeguard", "Draft"]}
        detail={query.data && <span role="status">{count}</span>}
      >
        {isFiltered(filters) && (
          <Button variant="ghost" onClick={() => onChange(NO_FILTERS)}>
            Clear filters
          </Button>
        )}
        {query.data && <LibraryActions workspace={query.data} />}
        <Allowed to="author">
          <ButtonLink href="/behaviors/new" variant="primary" icon={Plus}>
            New behavior
          </ButtonLink>
        </Allowed>
      </PageHeader>
      {query.data?.notice && (
        <p role="note" className="flex shrink-0 gap-2 border-b bg-canvas px-5 py-2 text-muted text-xs">
          <Info aria-hidden className="mt-px size-3.5 shrink-0" />
          <span className="wrap-anywhere max-h-16 overflow-y-auto">{query.data.notice}</span>
        </p>
      )}
      <QueryState query={query}>
        {(workspace) => <Results workspace={workspace} rows={rows} filters={filters} onChange={onChange} />}
      </QueryState>
    </>
  );
}
