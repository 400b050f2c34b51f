import { z } from "zod";
import { type Behavior, CATEGORIES, isOverride, isSafeguard } from "@/lib/domain/behavior";

/** What the library's URL holds. A value that makes no sense, as in an old link, counts as unset. */
const filtersSchema = z.object({
  q: z.string().catch(""),
  service: z.string().catch(""),
  mode: z.enum(["", "merge", "override"]).catch(""),
  category: z.enum(["", "safeguard", ...CATEGORIES, "none"]).catch(""),
  /** Unset shows all but the archived. */
  status: z.enum(["", "active", "inactive", "archived", "all"]).catch(""),
  sort: z.enum(["", "stop", "priority", "triggers", "updated"]).catch(""),
  page: z.coerce.number().int().min(1).catch(1),
});
export type Filters = z.infer<typeof filtersSchema>;

export const NO_FILTERS: Filters = filtersSchema.parse({});

export function parseFilters(query: URLSearchParams): Filters {
  return filtersSchema.parse(Object.fromEntries(query));
}

export function libraryUrl(filters: Partial<Filters>): string {
  const given = Object.entries(filters).filter(([, value]) => value !== "" && value !== 1);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `/behaviors?${query}` : "/behaviors";
}

export function isFiltered({ q, service, mode, category, status }: Filters): boolean {
  return [q, service, mode, category, status].some(Boolean);
}

export type Status = "active" | "inactive" | "archived";

export function statusOf({ is_active, is_archived }: Behavior): Status {
  if (is_archived) return "archived";
  return is_active ? "active" : "inactive";
}

export function passesFilters(behavior: Behavior, { service, mode, category, status }: Filters): boolean {
  const inCategory =
    category === "safeguard" ? isSafeguard(behavior) : category === (behavior.tags.category ?? "none");
  return (
    (service === "" || behavior.applied_to_services.includes(service)) &&
    (mode === "" || (mode === "override") === isOverride(behavior)) &&
    (category === "" || inCategory) &&
    (status === "" ? !behavior.is_archived : status === "all" || status === statusOf(behavior))
  );
}
