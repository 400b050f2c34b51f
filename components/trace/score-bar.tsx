import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { clamp } from "@/lib/domain/display";
import { isOverrideStop, type Stop } from "@/lib/domain/spectrum";
import type { Confidence } from "@/lib/domain/trace";
import { formatScore } from "./wording";

const FLOOR_MARK = "border-faint border-l border-dashed";
const THRESHOLD_MARK = "w-0.5 rounded-full bg-ink";

function along(value: number): string {
  return `${100 * clamp(value, 0, 1)}%`;
}

interface BarProps {
  value: number;
  mark: number;
  markStyle: string;
  summary: string;
  stop: Stop;
}

/** A number from 0 to 1 against the one mark that it has to reach. The bar is grey while it falls short. */
function Bar({ value, mark, markStyle, summary, stop }: BarProps): ReactElement {
  const hue = isOverrideStop(stop) ? "bg-override" : "bg-merge";
  return (
    <span role="img" aria-label={summary} title={summary} className="flex w-full min-w-24 items-center gap-2">
      <span className="relative h-2 flex-1 rounded-full bg-line">
        <span
          className={cn("absolute inset-y-0 left-0 rounded-full", value < mark ? "bg-faint" : hue)}
          style={{ width: along(value) }}
        />
        <span className={cn("absolute -inset-y-1", markStyle)} style={{ left: along(mark) }} />
      </span>
      <span className="w-8 shrink-0 text-right text-xs tabular-nums">{formatScore(value)}</span>
    </span>
  );
}

/** Stage 1: a score against the floor. */
export function ScoreBar({ score, floor, stop }: { score: number; floor: number; stop: Stop }): ReactElement {
  const summary = `Score ${formatScore(score)}, floor ${formatScore(floor)}`;
  return <Bar value={score} mark={floor} markStyle={FLOOR_MARK} summary={summary} stop={stop} />;
}

/** Stage 2: a confidence against what it had to reach. */
export function ConfidenceBar({
  confidence: { value, needed },
  stop,
}: {
  confidence: Confidence;
  stop: Stop;
}): ReactElement {
  const summary = `Confidence ${formatScore(value)}, needed ${formatScore(needed)}`;
  return <Bar value={value} mark={needed} markStyle={THRESHOLD_MARK} summary={summary} stop={stop} />;
}

function Legend({ markStyle, children }: { markStyle: string; children: string }): ReactElement {
  return (
    <p className="flex items-center gap-1.5 text-faint text-xs">
      <span className={cn("h-3 shrink-0", markStyle)} />
      {children}
    </p>
  );
}

export function ScoreLegend(): ReactElement {
  return (
    <Legend markStyle={FLOOR_MARK}>The dashed line is its floor: the score that makes it a candidate</Legend>
  );
}

export function ConfidenceLegend(): ReactElement {
  return <Legend markStyle={THRESHOLD_MARK}>The line is its threshold: the confidence that it needed</Legend>;
}
