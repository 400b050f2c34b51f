import { CircleDashed, type LucideIcon, ShieldAlert, ShieldCheck, ShieldOff } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { JobProgress } from "@/components/data/job-progress";
import { itemHref } from "@/components/drafts/submitting/links";
import { useRiskGrid } from "@/components/drafts/submitting/release-data";
import { Badge, type Tone } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { SlowQuery } from "@/components/ui/slow-query";
import { describeTally } from "@/lib/quality/scenarios/wording";
import type { RiskGrid as Grid, GridSafeguard, RiskCell } from "@/lib/shipping/releases/risk-grid";

const LOOKS: Record<RiskCell["status"], { label: string; tone: Tone; icon: LucideIcon }> = {
  tested: { label: "Tested", tone: "accent", icon: ShieldCheck },
  gaps: { label: "Has known gaps", tone: "warning", icon: ShieldAlert },
  failing: { label: "Failing", tone: "danger", icon: ShieldAlert },
  untested: { label: "Untested", tone: "warning", icon: CircleDashed },
  shadow: { label: "Off: shadow mode", tone: "danger", icon: ShieldOff },
  none: { label: "No safeguard", tone: "danger", icon: ShieldOff },
};

function describe({ status, required, cases }: GridSafeguard): string {
  const tally = describeTally({ ...cases, skipped: 0 });
  return [required && "required", status === "untested" ? "no test in new words passes" : tally]
    .filter(Boolean)
    .join(" · ");
}

function GridCell({ status, safeguards, drafts }: RiskCell): ReactElement {
  const { label, ...look } = LOOKS[status];
  const lines = [
    ...safeguards.map((one) => ({ ...one, note: describe(one) })),
    ...drafts.map((one) => ({ ...one, note: "drafted, not live" })),
  ];
  return (
    <td className="min-w-48 border px-3 py-2 align-top">
      <Badge {...look}>{label}</Badge>
      {lines.map(({ id, name, note }) => (
        <p key={id} className="wrap-anywhere mt-1 text-xs">
          <Link href={itemHref({ kind: "behaviors", id })} className="font-medium hover:text-accent">
            {name}
          </Link>{" "}
          <span className="text-muted">{note}</span>
        </p>
      ))}
    </td>
  );
}

function GridTable({ release, services, rows }: Grid): ReactElement {
  if (rows.length === 0) {
    return (
      <EmptyState
        icon={ShieldOff}
        title={release === null ? "Nothing is live yet" : "No service has a safeguard"}
        description="A safeguard is a behavior of the category safety or compliance. Each domain that has one gets a row here."
      />
    );
  }
  const cells = rows.flatMap((row) => row.cells);
  return (
    <>
      <p className="text-muted">
        In release {release}, {cells.filter(({ status }) => status === "tested").length} of {cells.length}{" "}
        cells are tested with no gap, under the local selector. A risk is a safeguard's domain tag, so one
        that nobody has written a safeguard for has no row.
      </p>
      <table aria-label="Risks by service" className="border-collapse">
        <thead>
          <tr>
            <th scope="col" className="w-44 px-3 py-1.5 text-left font-medium text-faint text-xs">
              Risk
            </th>
            {services.map(({ id, name }) => (
              <th key={id} scope="col" className="wrap-anywhere px-3 py-1.5 text-left font-medium">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.risk}>
              <th
                scope="row"
                className="border bg-canvas px-3 py-2 text-left align-top font-medium first-letter:uppercase"
              >
                {row.risk.replace(/[_-]/g, " ")}
              </th>
              {row.cells.map((cell) => (
                <GridCell key={cell.service_id} {...cell} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function RiskGrid(): ReactNode {
  return (
    <div className="flex flex-1 flex-col gap-3 px-5 py-4">
      <SlowQuery query={useRiskGrid()} meanwhile={<JobProgress job="risks" />}>
        {(grid) => <GridTable {...grid} />}
      </SlowQuery>
    </div>
  );
}
