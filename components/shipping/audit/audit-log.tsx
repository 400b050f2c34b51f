import { useMutation } from "@tanstack/react-query";
import { Download, ScrollText } from "lucide-react";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { Pages } from "@/components/data/pages";
import { saveFile } from "@/components/data/save-file";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { HeadCell, Table } from "@/components/ui/table";
import type { AuditFacets } from "@/db/audit-queries";
import { changeFilter, FILTER_NAMES, type Filter, toQuery, useAuditLog, useFilter } from "./audit-data";
import { DateField } from "./date-field";
import { EntryRow } from "./entry-row";
import { inWords, namesIn, subjectName } from "./entry-wording";

const FACETS = [
  { name: "actor", label: "Who", any: "Anyone" },
  { name: "action", label: "Action", any: "Any action" },
  { name: "subject_kind", label: "Subject", any: "Anything" },
] as const;

/** Spreadsheets need it to read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

interface FilterBarProps {
  filter: Filter;
  facets: AuditFacets | undefined;
  /** The name of the one subject that the filter asks for. */
  subject: string | undefined;
}

function FilterBar({ filter, facets, subject }: FilterBarProps): ReactElement {
  const exporting = useMutation({
    mutationFn: () => call(api.audit.csv.$get({ query: toQuery(filter) })),
    onSuccess: ({ csv }) => saveFile(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }), "audit.csv"),
    onError: ({ message }) => toast.error(message),
  });
  return (
    <div className="flex shrink-0 flex-wrap items-end gap-2 border-b px-5 py-2.5">
      {FACETS.map(({ name, label, any }) => {
        const values = new Set([...(facets?.[name] ?? []), filter[name] ?? []].flat());
        const options = [...values].map((value) => ({
          value,
          label: name === "actor" ? value : inWords(value),
        }));
        return (
          <Field key={name} label={label} className="min-w-24 max-w-48 flex-1">
            {(control) => (
              <Select
                {...control}
                options={[{ value: "", label: any }, ...options]}
                value={filter[name] ?? ""}
                onChange={(value) =>
                  changeFilter({ [name]: value, ...(name === "subject_kind" && { subject_id: "" }) })
                }
              />
            )}
          </Field>
        );
      })}
      <DateField label="From" value={filter.from ?? ""} onChange={(from) => changeFilter({ from })} />
      <DateField label="To" value={filter.to ?? ""} onChange={(to) => changeFilter({ to })} />
      {Object.keys(filter).length > 0 && (
        <Button
          variant="ghost"
          onClick={() => changeFilter(Object.fromEntries(FILTER_NAMES.map((name) => [name, ""])))}
        >
          Clear
        </Button>
      )}
      <Button
        icon={Download}
        className="ml-auto"
        busy={exporting.isPending}
        onClick={() => exporting.mutate()}
      >
        Export CSV
      </Button>
      {filter.subject_id && (
        <p className="w-full truncate text-muted text-xs">Only entries about {subject || "one subject"}.</p>
      )}
    </div>
  );
}

export function AuditLog(): ReactElement {
  const filter = useFilter();
  const log = useAuditLog(filter);
  const names = namesIn(useWorkspace().data);
  const first = log.data?.pages[0];

  return (
    <>
      <FilterBar
        filter={filter}
        facets={first?.facets}
        subject={first?.data[0] && subjectName(first.data[0], names)}
      />
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Pages
          query={log}
          empty={
            <EmptyState
              icon={ScrollText}
              title="No entry matches"
              description="Every save, verdict and release is recorded here."
            />
          }
        >
          {(entries) => (
            <Table aria-label="Audit log">
              <thead>
                <tr>
                  <HeadCell className="w-22">Entry</HeadCell>
                  <HeadCell className="w-40">Time</HeadCell>
                  <HeadCell className="w-44">Who</HeadCell>
                  <HeadCell className="w-28 xl:w-36">Action</HeadCell>
                  <HeadCell>Subject</HeadCell>
                </tr>
              </thead>
              <tbody>
                {entries.map((entry) => (
                  <EntryRow key={entry.sequence} entry={entry} names={names} />
                ))}
              </tbody>
            </Table>
          )}
        </Pages>
      </div>
    </>
  );
}
