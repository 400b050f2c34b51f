import type { ReactElement } from "react";
import { type Option, Select } from "@/components/ui/select";
import type { Workspace } from "@/lib/domain/snapshot";
import type { Finding } from "@/lib/quality/checks/finding";
import { type Filters, filterFindings } from "./filters";

const VIEWS: Option<Filters["show"]>[] = [
  { value: "", label: "Open" },
  { value: "blocking", label: "Blocking" },
  { value: "advisory", label: "Advisory" },
  { value: "waived", label: "Waived" },
];

interface FilterBarProps {
  findings: readonly Finding[];
  workspace: Workspace;
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}

export function FilterBar({ findings, workspace, filters, onChange }: FilterBarProps): ReactElement {
  function select(
    name: "check" | "service" | "behavior",
    label: string,
    choices: [string, string][],
  ): ReactElement {
    const chosen = filters[name];
    const labels = new Map([["", `Any ${name}`], ...choices.sort(([, a], [, b]) => a.localeCompare(b))]);
    if (!labels.has(chosen)) labels.set(chosen, `No findings for this ${name}`);
    return (
      <Select
        aria-label={label}
        className={chosen ? "w-40 font-medium text-accent" : "w-40 text-muted"}
        value={chosen}
        options={Array.from(labels, ([value, text]) => ({ value, label: text }))}
        onChange={(value) => onChange({ [name]: value })}
      />
    );
  }

  const checks = findings.map(({ check, title }): [string, string] => [check, title]);
  const services = workspace.services.map(({ id, content }): [string, string] => [id, content.name]);
  const behaviors = findings.flatMap((finding) =>
    finding.behaviors.map(({ id, name }): [string, string] => [id, name]),
  );
  return (
    <search className="flex shrink-0 items-center gap-2 border-b px-5 py-2.5">
      <div className="mr-auto flex gap-0.5">
        {VIEWS.map(({ value: show, label }) => (
          <button
            key={show}
            type="button"
            aria-pressed={filters.show === show}
            className="h-8 whitespace-nowrap rounded-md px-2.5 font-medium text-muted hover:text-ink aria-pressed:bg-sunken aria-pressed:text-ink"
            onClick={() => onChange({ show })}
          >
            {label}{" "}
            <span className="font-normal text-faint tabular-nums">
              {filterFindings(findings, { ...filters, show }, workspace).length.toLocaleString("en")}
            </span>
          </button>
        ))}
      </div>
      {select("check", "Check", checks)}
      {(services.length > 1 || filters.service !== "") && select("service", "Service", services)}
      {select("behavior", "Behavior", behaviors)}
    </search>
  );
}
