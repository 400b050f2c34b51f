import { ArrowDown } from "lucide-react";
import type { ReactElement } from "react";
import type { Filters } from "@/components/data/library-url";
import { cn } from "@/components/ui/cn";
import { Paged } from "@/components/ui/fold";
import { HeadCell, Table } from "@/components/ui/table";
import { groupBy } from "@/lib/domain/group-by";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { BehaviorRow } from "./behavior-row";
import { isGrouped } from "./filters";
import { domainKey, type LibraryRow } from "./find-behaviors";
import { SelectBox } from "./select-box";
import type { Selection } from "./use-selection";

const PAGE_SIZE = 50;

/** A narrow window drops two columns, so that names stay whole. */
const COLUMNS: { label: string; width?: string; sort?: Filters["sort"] }[] = [
  { label: "Name", sort: "name" },
  { label: "Strength", width: "w-41", sort: "stop" },
  { label: "Category", width: "w-25" },
  { label: "Priority", width: "w-18", sort: "priority" },
  { label: "Services", width: "w-32 max-xl:hidden" },
  { label: "Triggers", width: "w-19 max-xl:hidden", sort: "triggers" },
  { label: "Status", width: "w-31" },
  { label: "Updated", width: "w-20", sort: "updated" },
];

interface BehaviorTableProps {
  rows: readonly LibraryRow[];
  services: readonly Item<Service>[];
  filters: Filters;
  /** Absent for someone who can do nothing with one. */
  selection: Selection | undefined;
  onChange: (change: Partial<Filters>) => void;
}

export function BehaviorTable({
  rows,
  services,
  filters,
  selection,
  onChange,
}: BehaviorTableProps): ReactElement {
  const serviceNames = new Map(services.map(({ id, content }) => [id, content.name]));
  const groupOf = isGrouped(filters) ? domainKey : (): string => "";
  const groups = groupBy(rows, groupOf);
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <Paged entries={rows} size={PAGE_SIZE} className="mx-auto my-2 flex">
        {(shown) => (
          <Table aria-label="Behaviors">
            <thead>
              <tr>
                {selection && (
                  <HeadCell className="w-9 pr-0">
                    <SelectBox
                      label={`Select all ${rows.length.toLocaleString("en")}`}
                      checked={selection.behaviors.length === rows.length}
                      mixed={selection.behaviors.length > 0}
                      onChange={selection.setAll}
                    />
                  </HeadCell>
                )}
                {COLUMNS.map(({ label, width, sort }) => (
                  <HeadCell
                    key={label}
                    className={width}
                    aria-sort={sort === filters.sort ? "other" : undefined}
                  >
                    {sort === undefined ? (
                      label
                    ) : (
                      <button
                        type="button"
                        className="flex items-center gap-0.5 rounded-sm hover:text-ink"
                        onClick={() => onChange({ sort: sort === filters.sort ? "" : sort })}
                      >
                        {label}
                        {sort === filters.sort && <ArrowDown aria-hidden className="size-3 shrink-0" />}
                      </button>
                    )}
                  </HeadCell>
                ))}
                <HeadCell className="w-16">
                  <span className="sr-only">Actions</span>
                </HeadCell>
              </tr>
            </thead>
            {[...groupBy(shown, groupOf)].map(([key, members]) => (
              <tbody key={key}>
                {groups.size > 1 && (
                  <tr>
                    <th
                      scope="rowgroup"
                      className="h-7 truncate border-b bg-canvas px-5 text-left font-medium text-xs"
                      colSpan={selection ? 4 : 3}
                    >
                      {members[0]?.behavior.content.tags.domain || "No domain"}{" "}
                      <span className="ml-1 font-normal text-muted tabular-nums">
                        {groups.get(key)?.length}
                      </span>
                    </th>
                    {[...COLUMNS.slice(3), { label: "Actions", width: "" }].map(({ label, width }) => (
                      <td key={label} className={cn("border-b bg-canvas", width)} />
                    ))}
                  </tr>
                )}
                {members.map((row) => (
                  <BehaviorRow
                    key={row.behavior.id}
                    {...row}
                    serviceNames={serviceNames}
                    selection={selection}
                  />
                ))}
              </tbody>
            ))}
          </Table>
        )}
      </Paged>
    </div>
  );
}
