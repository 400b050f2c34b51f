import { z } from "zod";
import type { Workspace } from "@/lib/domain/snapshot";
import { type Finding, isOpen, statusOf } from "@/lib/quality/checks/finding";

const filtersSchema = z.object({
  /** Empty shows all that are open. */
  show: z.enum(["", "blocking", "advisory", "waived"]).catch(""),
  check: z.string().catch(""),
  service: z.string().catch(""),
  behavior: z.string().catch(""),
});
export type Filters = z.infer<typeof filtersSchema>;

export const NO_FILTERS = filtersSchema.parse({});

export function parseFilters(query: URLSearchParams): Filters {
  return filtersSchema.parse(Object.fromEntries(query));
}

export function findingsUrl(filters: Filters): string {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== "")).toString();
  return query ? `/findings?${query}` : "/findings";
}

export function isFiltered(filters: Filters): boolean {
  return Object.values(filters).some(Boolean);
}

export function filterFindings(
  findings: readonly Finding[],
  filters: Filters,
  workspace: Workspace,
): Finding[] {
  const { show, check, service, behavior } = filters;
  const members = workspace.behaviors.filter(({ content }) => content.applied_to_services.includes(service));
  const memberIds = new Set(members.map(({ id }) => id));
  const isOnService = (finding: Finding): boolean =>
    finding.service ? finding.service.id === service : finding.behaviors.every(({ id }) => memberIds.has(id));
  return findings.filter(
    (finding) =>
      (show ? statusOf(finding) === show : isOpen(finding)) &&
      (!check || finding.check === check) &&
      (!service || isOnService(finding)) &&
      (!behavior || finding.behaviors.some(({ id }) => id === behavior)),
  );
}
