import { Check, CircleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { listed } from "@/lib/domain/display";
import type { TestCase } from "@/lib/domain/model-test-cases";
import type { TestResult } from "@/lib/studio/settings/run-test-case";

const OUTCOMES: Record<TestResult["outcome"], ReactElement> = {
  right: (
    <Badge tone="accent" icon={Check}>
      Right
    </Badge>
  ),
  wrong: (
    <Badge tone="warning" icon={X}>
      Wrong
    </Badge>
  ),
  failed: (
    <Badge tone="danger" icon={CircleAlert}>
      No answer
    </Badge>
  ),
};

function namesOrNothing(names: readonly string[]): string {
  return names.length === 0 ? "nothing" : listed(names);
}

interface TestCaseRowProps {
  testCase: TestCase;
  result?: TestResult;
  isRunning: boolean;
}

export function TestCaseRow({ testCase, result, isRunning }: TestCaseRowProps): ReactElement {
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 flex-1">
        <p>“{testCase.message}”</p>
        <p className="wrap-anywhere text-faint text-xs">
          {testCase.skill}: should select {namesOrNothing(testCase.expected)}.{" "}
          {result?.outcome === "wrong" && (
            <span className="text-warning">It selected {namesOrNothing(result.chosen)}.</span>
          )}
          {result?.outcome === "failed" && <span className="text-danger">{result.failure.detail}</span>}
        </p>
      </div>
      {isRunning && <span className="animate-pulse text-faint text-xs">Running…</span>}
      {result && (
        <>
          {OUTCOMES[result.outcome]}
          <span className="w-11 text-right text-faint text-xs tabular-nums">
            {(result.ms / 1000).toFixed(1)} s
          </span>
        </>
      )}
    </li>
  );
}
