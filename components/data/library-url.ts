import { z } from "zod";
import { CATEGORIES } from "@/lib/domain/behavior";

/** What the library's URL holds. A value that makes no sense, as in an old link, counts as unset. */
const filtersSchema = z.object({
  q: z.string().catch(""),
  service: z.string().catch(""),
  domain: z.string().catch(""),
  mode: z.enum(["", "merge", "override"]).catch(""),
  category: z.enum(["", "safeguard", ...CATEGORIES, "none"]).catch(""),
  owner: z.string().catch(""),
  /** Unset shows all but the archived. */
  status: z
    .enum(["", "incomplete", "draft", "in_review", "live", "active", "inactive", "archived", "all"])
    .catch(""),
  /** Unset groups by domain, or puts the best matches of a search first. */
  sort: z.enum(["", "name", "stop", "priority", "triggers", "updated"]).catch(""),
});

export type Filters = z.infer<typeof filtersSchema>;

export const NO_FILTERS: Filters = filtersSchema.parse({});

export function parseFilters(query: URLSearchParams): Filters {
  return filtersSchema.parse(Object.fromEntries(query));
}

export function libraryUrl(filters: Partial<Filters>): string {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== "")).toString();
  return query ? `/behaviors?${query}` : "/behaviors";
}

export const INCOMPLETE_HREF = libraryUrl({ status: "incomplete" });
