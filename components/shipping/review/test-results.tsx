import type { ReactElement } from "react";
import { useOpenPlan } from "@/components/playground/use-open-plan";
import { CheckList } from "@/components/quality/scenarios/check-list";
import { OutcomeBadge } from "@/components/quality/scenarios/outcome-badge";
import { SELECTOR_NAMES } from "@/components/quality/scenarios/result-row";
import { UntestedNotice } from "@/components/quality/scenarios/untested-notice";
import { Button } from "@/components/ui/button";
import { Fold, Paged } from "@/components/ui/fold";
import { counted } from "@/lib/domain/display";
import { blocks, type CaseResult, outcomeOf, type SuiteReport } from "@/lib/domain/scenario-result";
import { describeFailures, describeSource, describeTally } from "@/lib/quality/scenarios/wording";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { MarkKnownGap } from "./known-gap";

function Result({ result, change }: { result: CaseResult; change: ChangePage }): ReactElement {
  const { name, source, service, selector, known_gap, is_safety, checks, played } = result;
  const { busy, open } = useOpenPlan();
  const item = change.items.find(({ kind, id }) => kind === "scenarios" && id === source.id);

  function replay(): void {
    const turns = played.script.turns.slice(
      0,
      checks.find(({ status }) => status === "failed")?.turn ?? undefined,
    );
    const where = {
      service_id: service.id,
      runs_on: `change:${change.number}`,
      pinned: null,
      origin: null,
    } as const;
    open({ ...played, ...where, script: { ...played.script, turns } });
  }

  return (
    <li className="flex items-start gap-3 px-3 py-2">
      <div className="w-24 shrink-0">
        <OutcomeBadge outcome={outcomeOf(result)} />
      </div>
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1">
        <p>
          {name}
          <span className="block text-faint text-xs">
            {describeSource(result)} · {service.name} · {SELECTOR_NAMES[selector]}
          </span>
        </p>
        <CheckList result={result} />
        {known_gap !== null && <p className="text-muted text-xs">Known gap: {known_gap}</p>}
      </div>
      {is_safety && blocks(result) && source.kind === "scenario" && item?.kind === "scenarios" && (
        <MarkKnownGap scenario={item.after} />
      )}
      {played.script.turns.length > 0 && (
        <Button size="sm" variant="ghost" aria-label="Replay on this change" busy={busy} onClick={replay}>
          Replay
        </Button>
      )}
    </li>
  );
}

export function Results({ results, change }: { results: CaseResult[]; change: ChangePage }): ReactElement {
  return (
    <Paged entries={results} size={15}>
      {(shown) => (
        <ul className="divide-y rounded-lg border empty:hidden">
          {shown.map((result) => (
            <Result key={`${result.selector} ${result.id}`} result={result} change={change} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

interface TestResultsProps {
  title: string;
  /** What to say if the report has no case. */
  none: string;
  report: SuiteReport;
  change: ChangePage;
}

/** Failures are in view. Known gaps and what passed are folded. */
export function TestResults({ title, none, report, change }: TestResultsProps): ReactElement {
  const { ok, summary, results, untested } = report;
  const passed = results.filter(({ status }) => status === "passed");
  const others = results.filter(({ status }) => status !== "passed");
  const gaps = others.filter((result) => outcomeOf(result) === "known_gaps");
  const faults = others.filter((result) => !gaps.includes(result));
  const facts = [
    `Cases in new words: ${describeTally(summary.independent)}`,
    `Repeats of a trigger or counter-example: ${describeTally(summary.repeating)}`,
    ...describeFailures(summary),
  ];
  return (
    <section aria-label={title} className="flex flex-col gap-1.5">
      <h3 className="flex items-center gap-2 font-medium">
        {title}
        <OutcomeBadge
          outcome={!ok ? "failed" : passed.length > 0 ? "passed" : others.length > 0 ? "skipped" : "empty"}
        />
      </h3>
      <p className="text-muted text-xs">{results.length > 0 ? `${facts.join(". ")}.` : none}</p>
      <div className="-mx-5 -my-2 empty:hidden">
        <UntestedNotice untested={untested} />
      </div>
      <Results results={faults.sort((a, b) => Number(blocks(b)) - Number(blocks(a)))} change={change} />
      {gaps.length > 0 && (
        <Fold summary={counted(gaps.length, "known gap")}>
          <Results results={gaps} change={change} />
        </Fold>
      )}
      {passed.length > 0 && (
        <Fold summary={`${passed.length} passed`}>
          <Results results={passed} change={change} />
        </Fold>
      )}
    </section>
  );
}
