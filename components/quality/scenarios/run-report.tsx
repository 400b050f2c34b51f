import type { ReactElement } from "react";
import { Paged } from "@/components/ui/fold";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import {
  blocks,
  type CaseResult,
  failsBy,
  isUnsure,
  outcomeOf,
  type SuiteReport,
} from "@/lib/domain/scenario-result";
import { describeTally } from "@/lib/quality/scenarios/wording";
import { ResultRow } from "./result-row";
import { UntestedNotice } from "./untested-notice";

const RESULTS_SHOWN = 100;

const GROUPS: { value: string; label: string; explanation: string; has: (result: CaseResult) => boolean }[] =
  [
    {
      value: "misses",
      label: "Misses",
      explanation: "A behavior should have fired, and did not.",
      has: (result) => blocks(result) && failsBy(result, "miss"),
    },
    {
      value: "false-alarms",
      label: "False alarms",
      explanation: "A behavior fired where it should not.",
      has: (result) => blocks(result) && failsBy(result, "false_alarm"),
    },
    {
      value: "other",
      label: "Other failures",
      explanation: "The prompt, the tools or the reply were wrong, or the case could not be judged.",
      has: (result) =>
        blocks(result) && (["mismatch", "error", "flaky"] as const).some((kind) => failsBy(result, kind)),
    },
    {
      value: "skipped",
      label: "Skipped",
      explanation: "A check could not run. A skipped safety case is not a pass.",
      has: (result) => outcomeOf(result) === "skipped",
    },
    {
      value: "unsure",
      label: "Unsure",
      explanation:
        "The behavior might apply, so the agent follows it or asks, as the message calls for. That counts as not selected.",
      has: ({ checks }) => checks.some(isUnsure),
    },
    {
      value: "known-gaps",
      label: "Known gaps",
      explanation: "Accepted with a reason. They run, but do not fail the suite.",
      has: ({ known_gap }) => known_gap !== null,
    },
    {
      value: "passed",
      label: "Passed",
      explanation: "Every check held.",
      has: ({ status }) => status === "passed",
    },
  ];

function ResultList({ explanation, results }: { explanation: string; results: CaseResult[] }): ReactElement {
  return (
    <>
      <p className="border-b bg-canvas px-5 py-2 text-muted text-xs">{explanation}</p>
      {results.length === 0 && <p className="p-10 text-center text-faint">None in this run.</p>}
      <Paged entries={results} size={RESULTS_SHOWN} className="mx-5 my-3 self-start">
        {(shown) => (
          <ul aria-label="Results">
            {shown.map((result) => (
              <ResultRow key={`${result.selector} ${result.id}`} result={result} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

function Figure({ label, value, note }: { label: string; value: string; note: string }): ReactElement {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere font-semibold text-base tabular-nums">{value}</dd>
      <dd className="wrap-anywhere text-faint text-xs">{note}</dd>
    </div>
  );
}

export function RunReport({
  report: { summary, models, untested, results },
}: {
  report: SuiteReport;
}): ReactElement {
  const [chosen, choose] = useQueryValue("show");
  const groups = GROUPS.map((group) => ({ ...group, results: results.filter(group.has) })).filter(
    (group) => group.results.length > 0 || group.value === "passed",
  );
  const opening =
    groups.find(({ value }) => value === chosen) ?? groups.find((group) => group.results.length > 0);
  return (
    <>
      <dl className="grid grid-cols-3 gap-6 px-5 py-4">
        <Figure
          label="Cases in new words"
          value={describeTally(summary.independent)}
          note="None of them repeats a trigger."
        />
        <Figure
          label="Repeats of a trigger or counter-example"
          value={describeTally(summary.repeating)}
          note="They must pass too, but prove little."
        />
        <Figure
          label="Selected by"
          value={models.selector ?? "Local selector"}
          note={[
            models.selector && "Safety cases also ran under the local selector.",
            models.reply ? `Replies written and judged by ${models.reply}.` : "No chat model wrote replies.",
          ]
            .filter(Boolean)
            .join(" ")}
        />
      </dl>
      <UntestedNotice untested={untested} />
      <Tabs
        label="Results"
        className="shrink-0"
        listClassName="px-5"
        value={opening?.value ?? "passed"}
        onChange={choose}
        tabs={groups.map(({ value, label, explanation, results }) => ({
          value,
          label: (
            <>
              {label} <span className="text-faint text-xs tabular-nums">{results.length}</span>
            </>
          ),
          content: <ResultList explanation={explanation} results={results} />,
        }))}
      />
    </>
  );
}
