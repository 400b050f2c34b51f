import type { ReactElement, ReactNode } from "react";
import { Pages } from "@/components/data/pages";
import { usePermission } from "@/components/data/session";
import { Section } from "@/components/ui/page";
import type { Summary } from "@/lib/monitoring/insights/summary";
import { BehaviorTable } from "./behavior-table";
import { DecisionTable } from "./decision-table";
import { type Figure, Figures } from "./figures";
import { useDecisions } from "./insights-data";
import { Outliers } from "./outliers";
import { RubricSample } from "./rubric-sample";
import { TrafficPaths } from "./traffic-paths";
import { TurnsChart } from "./turns-chart";
import { UnmatchedGroups } from "./unmatched-groups";

const NEAR_MISSES = 10;

interface SummaryViewProps {
  summary: Summary;
  figures?: Figure[];
  /** Sections that follow the behaviors. */
  children?: ReactNode;
}

/** The same for real traffic and for a batch run. */
export function SummaryView({ summary, figures, children }: SummaryViewProps): ReactElement {
  const { traffic, service_id, days, total } = summary;
  const scope = { traffic, service_id };
  const nearMisses = useDecisions({ ...scope, only: "near_miss" }, NEAR_MISSES);
  const mayRead = usePermission("author");
  return (
    <div>
      <Figures summary={summary} more={figures} />
      <Outliers summary={summary} />
      {days.length > 0 && (
        <Section title="Turns each day" description="Days are in UTC.">
          <TurnsChart days={days} />
        </Section>
      )}
      {total.matched > 0 && <BehaviorTable summary={summary} />}
      {children}
      {total.matched > 0 && <TrafficPaths scope={scope} />}
      <Section
        title="Near misses on safeguards"
        explain={["Safeguard", "Unsure", "Confidence", "Threshold"]}
        description="A safeguard was unsure, came close to its threshold or was shut out."
      >
        <Pages query={nearMisses} empty={<p className="text-muted">None.</p>}>
          {(decisions) => <DecisionTable label="Near misses" decisions={decisions} className="-mx-5" />}
        </Pages>
      </Section>
      {mayRead && <UnmatchedGroups scope={scope} />}
      {mayRead && <RubricSample scope={scope} />}
    </div>
  );
}
