import type { Filters } from "@/components/data/library-url";
import { type Behavior, isOverride, isSafeguard } from "@/lib/domain/behavior";
import { isSameName } from "@/lib/domain/fields";
import { isIncomplete } from "@/lib/quality/checks/incomplete";
import type { ItemState } from "@/lib/shipping/review/item-states";

export function isFiltered({ q, service, domain, mode, category, owner, status }: Filters): boolean {
  return [q, service, domain, mode, category, owner, status].some(Boolean);
}

export function isGrouped({ q, sort }: Filters): boolean {
  return q.trim() === "" && sort === "";
}

export type Status = "active" | "inactive" | "archived";

export function statusOf({ is_active, is_archived }: Behavior): Status {
  if (is_archived) return "archived";
  return is_active ? "active" : "inactive";
}

export type Progress = Pick<ItemState, "state" | "live_version">;

function hasStatus(behavior: Behavior, status: Filters["status"], progress: Progress | undefined): boolean {
  switch (status) {
    case "":
      return !behavior.is_archived;
    case "all":
      return true;
    case "incomplete":
      return isIncomplete({ content: behavior });
    case "draft":
    case "in_review":
      return progress?.state === status;
    case "live":
      return typeof progress?.live_version === "number";
    default:
      return status === statusOf(behavior);
  }
}

export function passesFilters(behavior: Behavior, filters: Filters, progress: Progress | undefined): boolean {
  const { service, domain, mode, category, owner, status } = filters;
  const inCategory =
    category === "safeguard" ? isSafeguard(behavior) : category === (behavior.tags.category ?? "none");
  return (
    (service === "" || behavior.applied_to_services.includes(service)) &&
    (domain === "" || isSameName(domain, behavior.tags.domain ?? "")) &&
    (mode === "" || (mode === "override") === isOverride(behavior)) &&
    (category === "" || inCategory) &&
    (owner === "" || owner === behavior.owner) &&
    hasStatus(behavior, status, progress)
  );
}
