import { useQuery } from "@tanstack/react-query";
import { CircleSlash } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { formatShare } from "@/components/behaviors/workbench/wording";
import { api, call } from "@/components/data/api";
import { Applied, DecisionTable } from "@/components/monitoring/insights/decision-table";
import type { Figure } from "@/components/monitoring/insights/figures";
import { decisionsHref, INSIGHTS_KEY } from "@/components/monitoring/insights/insights-data";
import { SummaryView } from "@/components/monitoring/insights/summary-view";
import { sideName } from "@/components/quality/scenarios/run-wording";
import { FixDecision, KeepDecisions } from "@/components/quality/tests/fix-decision";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { BatchSide } from "@/lib/domain/batch";
import type { StoredDecision } from "@/lib/domain/decision";
import { counted } from "@/lib/domain/display";
import { someNames } from "@/lib/formats/wording";
import type { BatchReport as Report, SideReport } from "@/lib/monitoring/insights/batch-report";

/** What the two sides differed in besides the turns that are listed. */
function sideRemarks([live, drafts]: readonly BatchSide[]): string[] {
  if (!live || !drafts) return [];
  const versions = new Map(live.behaviors.map(({ id, version }) => [id, version]));
  const edited = [
    ...(live.service.version === drafts.service.version ? [] : [drafts.service.name]),
    ...drafts.behaviors
      .filter(({ id, version }) => (versions.get(id) ?? version) !== version)
      .map(({ name }) => name),
  ];
  const [left, right] = [live, drafts].map(({ selector }) => selector ?? "the local selector");
  return [
    left !== right &&
      `Live was selected by ${left} and the drafts by ${right}, which can itself make turns differ.`,
    edited.length > 0 &&
      `Only the choice of behaviors is compared. Edits to ${someNames(edited)} can still change the prompt.`,
  ].filter((remark) => remark !== false);
}

function describeAgreement(compared: number): string {
  return compared === 0
    ? "No turn was reached on both sides, so there is nothing to compare."
    : `Live and drafts chose the same behaviors on the ${counted(compared, "turn")} that both reached.`;
}

const TURNS_SHOWN = 10;

function listed(shown: number, count: number): string {
  return `${counted(count, "turn")}.${shown < count ? ` The first ${shown} are listed, and the CSV has all.` : ""}`;
}

function Differences({ differences, sides }: Report): ReactNode {
  if (!differences) return null;
  const { compared, count, turns } = differences;
  const live = (position: number): ReactNode =>
    turns[position] && <Applied decision={turns[position].live} />;
  return (
    <Section
      title="Turns that differ"
      description={count > 0 ? listed(turns.length, count) : describeAgreement(compared)}
    >
      {compared > 0 && sideRemarks(sides).map((remark) => <Notice key={remark}>{remark}</Notice>)}
      {count > 0 && (
        <Paged entries={turns} size={TURNS_SHOWN} className="self-start">
          {(shown) => (
            <DecisionTable
              label="Turns that differ"
              className="-mx-5"
              decisions={shown.map(({ drafts }) => drafts)}
              appliedTitle="Drafts"
              last={{ title: "Live", cell: (_, position) => live(position) }}
            />
          )}
        </Paged>
      )}
    </Section>
  );
}

function expected(decision: StoredDecision): ReactElement {
  return (
    <div className="flex items-center justify-between gap-2">
      <span className="truncate">{decision.label || "Nothing"}</span>
      <FixDecision size="sm" decision={decision}>
        Fix
      </FixDecision>
    </div>
  );
}

function Mistakes({ accuracy }: Pick<SideReport, "accuracy">): ReactNode {
  if (!accuracy || accuracy.wrong.length === 0) return null;
  const { wrong, unknown, labelled, right } = accuracy;
  return (
    <Section
      title="Turns that missed their label"
      description={listed(wrong.length, labelled - right)}
      actions={<KeepDecisions decisions={wrong} />}
    >
      {unknown.length > 0 && (
        <Notice tone="warning">
          These labels name no behavior of this service: {unknown.slice(0, 10).join(", ")}
          {unknown.length > 10 && ", and more"}.
        </Notice>
      )}
      <Paged entries={wrong} size={TURNS_SHOWN} className="self-start">
        {(shown) => (
          <DecisionTable
            label="Turns that missed their label"
            className="-mx-5"
            decisions={shown}
            last={{ title: "Expected", cell: expected }}
          />
        )}
      </Paged>
    </Section>
  );
}

function figuresOf({ accuracy }: SideReport, { differences }: Report): Figure[] {
  const figures: Figure[] = [];
  if (accuracy) {
    const { right, labelled } = accuracy;
    figures.push([
      "Accuracy",
      formatShare(right, labelled),
      `${formatCount(right)} of ${counted(labelled, "labelled turn")}`,
    ]);
  }
  if (differences && differences.compared > 0) {
    figures.push([
      "Live and drafts differ",
      formatShare(differences.count, differences.compared),
      `${formatCount(differences.count)} of ${counted(differences.compared, "turn")}`,
    ]);
  }
  return figures;
}

export function BatchReport({ number }: { number: number }): ReactElement {
  const [chosen, choose] = useQueryValue("side");
  const query = useQuery<Report>({
    queryKey: [INSIGHTS_KEY, "batch-report", number],
    queryFn: () => call(api.batches[":number"].report.$get({ param: { number } })),
    refetchOnWindowFocus: false,
  });

  function view(report: Report): ReactNode {
    const side =
      report.sides.find(({ name }) => name === chosen) ??
      report.sides.findLast(({ summary }) => summary.total.turns > 0) ??
      report.sides.at(-1);
    if (!side) return null;
    const { name, service, selector, summary, behaviors } = side;
    const options = report.sides.map((one) => ({ value: one.name, label: sideName(one) }));
    return (
      <div>
        <div className="flex items-center gap-3 border-b px-5 py-2 text-muted">
          {options.length > 1 ? (
            <div className="w-40">
              <Select aria-label="Results of" value={name} options={options} onChange={choose} />
            </div>
          ) : (
            <span className="font-medium text-ink">{sideName(side)}</span>
          )}
          <span className="min-w-0 flex-1 truncate">
            {service.name} v{service.version}, selected by {selector ?? "the local selector"}
          </span>
          <ButtonLink size="sm" className="print:hidden" href={decisionsHref({ traffic: summary.traffic })}>
            Every turn
          </ButtonLink>
        </div>
        {summary.total.turns === 0 ? (
          <EmptyState
            icon={CircleSlash}
            title="No turn was reached"
            description={`The run ended before it played a turn on ${name === "live" ? "the release" : "the drafts"}, so there is nothing to report.`}
          />
        ) : (
          <SummaryView key={name} summary={summary} figures={figuresOf(side, report)}>
            <Differences {...report} />
            <Mistakes accuracy={side.accuracy} />
          </SummaryView>
        )}
        <Section
          title="Versions that ran"
          description="Later edits do not change this report."
          className="border-t"
        >
          <p className="text-muted text-xs">
            {behaviors.map((one) => `${one.name} v${one.version}`).join(", ") || "No behaviors."}
          </p>
        </Section>
      </div>
    );
  }

  return <QueryState query={query}>{view}</QueryState>;
}
