import type { ReactElement } from "react";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { ReportRow } from "@/lib/quality/test-sets/report";
import { type Band, bandsOf } from "./bands";

const CONFIDENT = 0.7;
/** With fewer tests a share is mostly chance. */
const FEWEST = 5;

function tallyOf(bands: readonly Band[]): string {
  const sum = (key: "right" | "tests"): number => bands.reduce((total, band) => total + band[key], 0);
  return `${sum("right")} of ${sum("tests")}`;
}

export function ConfidenceBands({ rows }: { rows: readonly ReportRow[] }): ReactElement {
  const bands = bandsOf(rows).filter(({ tests }) => tests > 0);
  if (bands.length === 0) {
    return <p className="text-muted">No test to go by yet. Add messages in other words than the triggers.</p>;
  }
  const [high, low] = [
    bands.filter(({ from }) => from >= CONFIDENT),
    bands.filter(({ from }) => from < CONFIDENT),
  ];
  return (
    <div className="flex flex-col gap-3">
      <p className="font-medium">
        {high.length > 0 && `From a confidence of ${CONFIDENT}, the selector was right on ${tallyOf(high)}. `}
        {low.length > 0 && `Under ${CONFIDENT}, it was right on ${tallyOf(low)}.`}
      </p>
      <div className="-mx-5">
        <Table aria-label="Accuracy by confidence">
          <thead>
            <tr>
              <HeadCell className="w-32">Confidence</HeadCell>
              <HeadCell>How often right</HeadCell>
              <HeadCell className="w-24 text-right">Right</HeadCell>
              <HeadCell className="w-24 text-right">Applied</HeadCell>
            </tr>
          </thead>
          <tbody className="tabular-nums">
            {bands.map(({ from, to, tests, right, applied }) => (
              <tr key={from}>
                <Cell>
                  {from.toFixed(1)} to {to.toFixed(1)}
                </Cell>
                <Cell>
                  {tests < FEWEST ? (
                    <span className="text-faint">Too few to say</span>
                  ) : (
                    <span className="flex items-center gap-2">
                      <span className="w-10 shrink-0">{Math.floor((100 * right) / tests)}%</span>
                      <span aria-hidden className="h-2 flex-1 rounded-full bg-line">
                        <span
                          className="block h-full rounded-full bg-accent"
                          style={{ width: `${(100 * right) / tests}%` }}
                        />
                      </span>
                    </span>
                  )}
                </Cell>
                <Cell className="text-right">
                  {right} of {tests}
                </Cell>
                <Cell className="text-right text-muted">{applied}</Cell>
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
      <p className="text-muted text-xs">
        Each test counts once, for the behavior that the selector was most confident of. A band that is mostly
        right and seldom applied suggests a lower threshold, and the reverse a higher one.
      </p>
    </div>
  );
}
