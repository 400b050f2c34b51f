import { ArrowDown, ArrowUp, Check, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { formatMeasure, measureName, SIDES } from "@/lib/domain/rollout";
import type { Measured } from "@/lib/shipping/rollouts/results";
import type { RolloutPage } from "@/lib/shipping/rollouts/steer";

const FINDINGS: Record<Measured["finding"], { label: string; tone: Tone; icon?: LucideIcon; bar: string }> = {
  better: { label: "Better", tone: "accent", icon: Check, bar: "bg-accent" },
  worse: { label: "Worse", tone: "danger", icon: TriangleAlert, bar: "bg-danger" },
  higher: { label: "Higher", tone: "neutral", icon: ArrowUp, bar: "bg-muted" },
  lower: { label: "Lower", tone: "neutral", icon: ArrowDown, bar: "bg-muted" },
  unclear: { label: "Not clear", tone: "neutral", bar: "bg-line-strong" },
};

type Difference = NonNullable<Measured["difference"]>;

function extentOf(rows: readonly Measured[]): number {
  return Math.max(
    1e-9,
    ...rows.flatMap(({ difference }) => (difference ? [-difference.low, difference.high] : [])),
  );
}

function describeDifference(measure: string, { low, high }: Difference): string {
  const [scale, unit] = measure === "latency" ? [1, "ms"] : [100, "points"];
  const signed = (value: number): string =>
    (scale * value)
      .toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 })
      .replace("-", "−");
  return `${signed(low)} to ${signed(high)} ${unit}`;
}

/** The line in the middle is no difference, and the ends are `extent` from it. */
function IntervalBar({
  difference,
  extent,
  colour,
}: {
  difference: Difference;
  extent: number;
  colour: string;
}): ReactElement {
  const at = (value: number): number => 50 + (50 * value) / extent;
  const { low, high, estimate } = difference;
  return (
    <span aria-hidden className="relative block h-4 w-28 shrink-0 max-xl:hidden">
      <span
        className={cn("absolute top-1.25 h-1.5 rounded-full", colour)}
        style={{ left: `${at(low)}%`, right: `${100 - at(high)}%` }}
      />
      <span className="absolute inset-y-0 left-1/2 w-px bg-faint" />
      <span
        className="absolute top-1.25 -ml-0.75 size-1.5 rounded-full bg-ink"
        style={{ left: `${at(estimate)}%` }}
      />
    </span>
  );
}

function Row({ row, extent }: { row: Measured; extent: number }): ReactElement {
  const { measure, difference, finding } = row;
  const { label, tone, icon, bar } = FINDINGS[finding];
  return (
    <tr>
      <Cell title={measureName(measure)}>{measureName(measure)}</Cell>
      {SIDES.map((side) => {
        const { value, conversations } = row[side];
        return (
          <Cell key={side} className="tabular-nums">
            {value === null ? "–" : formatMeasure(measure, value)}
            {value !== null && conversations !== null && (
              <span className="ml-1.5 text-faint text-xs">({formatCount(conversations)})</span>
            )}
          </Cell>
        );
      })}
      <Cell className="text-muted text-xs tabular-nums">
        {difference ? (
          <span className="flex items-center gap-3">
            <IntervalBar difference={difference} extent={extent} colour={bar} />
            {describeDifference(measure, difference)}
          </span>
        ) : (
          "–"
        )}
      </Cell>
      <Cell>
        {finding === "unclear" ? (
          <span className="text-faint text-xs">{label}</span>
        ) : (
          <Badge tone={tone} icon={icon}>
            {label}
          </Badge>
        )}
      </Cell>
    </tr>
  );
}

export function ResultsTable({ older, newer, results }: RolloutPage): ReactElement {
  const rates = extentOf(results.measures.filter(({ measure }) => measure !== "latency"));
  return (
    <Table aria-label="Results">
      <thead>
        <tr>
          <HeadCell>Measure</HeadCell>
          <HeadCell className="w-32">Older: release {older}</HeadCell>
          <HeadCell className="w-32">Newer: release {newer}</HeadCell>
          <HeadCell className="w-40 xl:w-68">Difference</HeadCell>
          <HeadCell className="w-24">Newer is</HeadCell>
        </tr>
      </thead>
      <tbody>
        <tr className="font-medium">
          <Cell>Conversations</Cell>
          {SIDES.map((side) => (
            <Cell key={side} className="tabular-nums">
              {formatCount(results.conversations[side])}
            </Cell>
          ))}
          <Cell colSpan={2} />
        </tr>
        {results.measures.map((row) => (
          <Row key={row.measure} row={row} extent={row.measure === "latency" ? extentOf([row]) : rates} />
        ))}
      </tbody>
    </Table>
  );
}
