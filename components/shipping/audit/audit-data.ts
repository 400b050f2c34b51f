import { useSearchParams } from "next/navigation";
import { api, call } from "@/components/data/api";
import { type PagesQuery, usePages } from "@/components/data/pages";
import type { AuditPage } from "@/lib/shipping/audit/search";
import { endOf, startOf } from "./local-days";

export const FILTER_NAMES = ["actor", "action", "subject_kind", "subject_id", "from", "to"] as const;
export type Filter = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

/** The filter lives in the URL. */
export function useFilter(): Filter {
  const query = useSearchParams();
  return Object.fromEntries(
    FILTER_NAMES.flatMap((name) => (query.get(name) ? [[name, query.get(name)]] : [])),
  );
}

/** An empty value removes that part. */
export function changeFilter(change: Filter): void {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(change)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  window.history.replaceState(null, "", url);
}

export function toQuery({ from, to, ...rest }: Filter): Filter {
  return { ...rest, ...(from && { from: startOf(from) }), ...(to && { to: endOf(to) }) };
}

export function useAuditLog(filter: Filter): PagesQuery<AuditPage> {
  return usePages<AuditPage>(
    ["audit", filter],
    (cursor) => call(api.audit.$get({ query: { ...toQuery(filter), limit: 100, cursor } })),
    { keepsPrevious: true },
  );
}
