import { Search } from "lucide-react";
import type { ReactElement } from "react";
import { Input } from "@/components/ui/input";
import { type Option, Select } from "@/components/ui/select";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import type { Filters } from "./filters";

const MODES: Option<Filters["mode"]>[] = [
  { value: "", label: "Any mode" },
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
  { value: "active", label: "Active" },
  { value: "inactive", label: "Inactive" },
  { value: "archived", label: "Archived" },
  { value: "all", label: "Any status" },
];

interface FilterBarProps {
  filters: Filters;
  services: readonly Item<Service>[];
  onChange: (change: Partial<Filters>) => void;
}

export function FilterBar({ filters, services, onChange }: FilterBarProps): ReactElement {
  const serviceOptions = [
    { value: "", label: "Any service" },
    ...services.map(({ id, content }) => ({ value: id, label: content.name })),
  ];
  if (!serviceOptions.some(({ value }) => value === filters.service)) {
    serviceOptions.push({ value: filters.service, label: "Unknown service" });
  }

  function select<Name extends "service" | "mode" | "category" | "status">(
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
    <search className="flex shrink-0 items-center gap-2 border-b px-5 py-2.5">
      <div className="relative mr-auto min-w-0 max-w-md flex-1">
        <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
        <Input
          type="search"
          aria-label="Search behaviors"
          placeholder="Search names, triggers, instructions"
          className="text-ellipsis pl-8"
          value={filters.q}
          onChange={({ target }) => onChange({ q: target.value })}
        />
      </div>
      {select("service", "Service", serviceOptions)}
      {select("mode", "Mode", MODES)}
      {select("category", "Category", CATEGORIES)}
      {select("status", "Status", STATUSES)}
    </search>
  );
}
