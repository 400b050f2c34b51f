import { Search } from "lucide-react";
import type { ReactElement } from "react";
import type { Filters } from "@/components/data/library-url";
import { Input } from "@/components/ui/input";
import { nameOptions } from "@/components/ui/options";
import { type Option, Select } from "@/components/ui/select";
import type { Workspace } from "@/lib/domain/snapshot";

const MODES: Option<Filters["mode"]>[] = [
  { value: "", label: "Any strength" },
  { value: "merge", label: "Merge" },
  { value: "override", label: "Override" },
];

const CATEGORIES: Option<Filters["category"]>[] = [
  { value: "", label: "Any category" },
  { value: "safeguard", label: "All safeguards" },
  { value: "safety", label: "Safety" },
  { value: "compliance", label: "Compliance" },
  { value: "experience", label: "Experience" },
  { value: "enhancement", label: "Enhancement" },
  { value: "none", label: "No category" },
];

const STATUSES: Option<Filters["status"]>[] = [
  { value: "", label: "Not archived" },
  { value: "incomplete", label: "Incomplete" },
  { value: "draft", label: "Draft" },
  { value: "in_review", label: "In review" },
  { value: "live", label: "Live" },
  { value: "active", label: "Switched on" },
  { value: "inactive", label: "Switched off" },
  { value: "archived", label: "Archived" },
  { value: "all", label: "Any status" },
];

interface FilterBarProps {
  filters: Filters;
  workspace: Workspace;
  onChange: (change: Partial<Filters>) => void;
}

export function FilterBar({
  filters,
  workspace: { services, behaviors },
  onChange,
}: FilterBarProps): ReactElement {
  const serviceOptions = [
    { value: "", label: "Any service" },
    ...services.map(({ id, content }) => ({ value: id, label: content.name })),
  ];
  if (!serviceOptions.some(({ value }) => value === filters.service)) {
    serviceOptions.push({ value: filters.service, label: "Unknown service" });
  }
  const owners = nameOptions(behaviors.map(({ content }) => content.owner).sort(), [filters.owner]);
  const domains = nameOptions(behaviors.flatMap(({ content }) => content.tags.domain ?? []).sort(), [
    filters.domain,
  ]);

  function select<Name extends "service" | "domain" | "mode" | "category" | "owner" | "status">(
    name: Name,
    label: string,
    options: Option<Filters[Name]>[],
  ): ReactElement {
    return (
      <Select
        aria-label={label}
        className={filters[name] ? "w-31 font-medium text-accent" : "w-31 text-muted"}
        value={filters[name]}
        options={options}
        onChange={(value) => onChange({ [name]: value })}
      />
    );
  }

  return (
    <search className="flex shrink-0 flex-wrap items-center gap-2 border-b px-5 py-2.5">
      <div className="relative mr-auto min-w-32 max-w-md flex-1">
        <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
        <Input
          type="search"
          aria-label="Search behaviors"
          placeholder="Search names, domains, triggers, instructions"
          className="text-ellipsis pl-8"
          value={filters.q}
          onChange={({ target }) => onChange({ q: target.value })}
        />
      </div>
      {domains.length > 0 && select("domain", "Domain", [{ value: "", label: "Any domain" }, ...domains])}
      {(services.length > 1 || filters.service !== "") && select("service", "Service", serviceOptions)}
      {select("mode", "Strength", MODES)}
      {select("category", "Category", CATEGORIES)}
      {owners.length > 0 && select("owner", "Owner", [{ value: "", label: "Any owner" }, ...owners])}
      {select("status", "Status", STATUSES)}
    </search>
  );
}
