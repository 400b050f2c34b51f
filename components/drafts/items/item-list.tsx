import { Archive, type LucideIcon, Plus } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { useWorkspace } from "@/components/data/workspace";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { StoredWorkspace } from "@/db/workspace-store";
import type { Version } from "@/lib/domain/snapshot";
import type { ItemContent } from "@/lib/workspace/items";
import { NameCell } from "./name-cell";
import { UpdatedCell } from "./updated-cell";

export interface Column<Content> {
  label: string;
  width: string;
  render: (item: Version<Content>, workspace: StoredWorkspace) => ReactNode;
}

interface ItemListProps<Content> {
  noun: "service" | "persona";
  title: string;
  icon: LucideIcon;
  /** What one of these is, for someone who has not met the word. */
  explanation: string;
  itemsOf: (workspace: StoredWorkspace) => readonly Version<Content>[];
  columns: readonly Column<Content>[];
}

/** The page that lists services or personas. `?archived` shows the archived ones. */
export function ItemList<Content extends ItemContent>(props: ItemListProps<Content>): ReactElement {
  const { noun, title, icon, explanation, itemsOf, columns } = props;
  const query = useWorkspace();
  const path = `/${noun}s`;
  const inArchive = useSearchParams().has("archived");
  const all = query.data ? itemsOf(query.data) : [];
  const shown = all.filter(({ content }) => content.is_archived === inArchive);

  function table(workspace: StoredWorkspace): ReactElement {
    return (
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <p className="border-b bg-canvas px-5 py-2 text-muted text-xs">{explanation}</p>
        <Table aria-label={title}>
          <thead>
            <tr>
              <HeadCell>Name</HeadCell>
              {columns.map(({ label, width }) => (
                <HeadCell key={label} className={width}>
                  {label}
                </HeadCell>
              ))}
              <HeadCell className="w-24">Updated</HeadCell>
            </tr>
          </thead>
          <tbody>
            {shown.map((item) => (
              <tr key={item.id} className="hover:bg-canvas">
                <NameCell href={`${path}/${encodeURIComponent(item.id)}`} name={item.content.name}>
                  {item.content.description}
                </NameCell>
                {columns.map(({ label, render }) => (
                  <Cell key={label} className="text-muted text-xs">
                    {render(item, workspace)}
                  </Cell>
                ))}
                <UpdatedCell item={item} />
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
    );
  }

  const empty = (
    <EmptyState
      icon={icon}
      title={inArchive ? `No archived ${noun}s` : `No ${noun}s yet`}
      description={explanation}
    >
      {!inArchive && (
        <Allowed to="author">
          <ButtonLink href={`${path}/new`} variant="primary">
            Describe a {noun}
          </ButtonLink>
        </Allowed>
      )}
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title={inArchive ? "Archived" : title}
        parent={inArchive ? { label: title, href: path } : undefined}
      >
        {!inArchive && all.length > shown.length && (
          <ButtonLink href={`${path}?archived`} variant="ghost" icon={Archive}>
            {all.length - shown.length} archived
          </ButtonLink>
        )}
        <Allowed to="author">
          <ButtonLink href={`${path}/new`} variant="primary" icon={Plus}>
            New {noun}
          </ButtonLink>
        </Allowed>
      </PageHeader>
      <QueryState query={query}>{(workspace) => (shown.length > 0 ? table(workspace) : empty)}</QueryState>
    </>
  );
}
