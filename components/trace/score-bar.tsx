import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { isOverrideStop, type Stop } from "@/lib/domain/spectrum";
import { formatScore } from "./wording";

const FLOOR_MARK = "border-faint border-l border-dashed";
const THRESHOLD_MARK = "w-0.5 rounded-full bg-ink";

function percent(value: number): string {
  return `${100 * Math.min(1, Math.max(0, value))}%`;
}

interface ScoreBarProps {
  score: number;
  floor: number;
  threshold: number;
  stop: Stop;
}

/** A score from 0 to 1, with its number. The bar is grey under the floor and pale under the threshold. */
export function ScoreBar({ score, floor, threshold, stop }: ScoreBarProps): ReactElement {
  const summary = `Score ${formatScore(score)}, floor ${formatScore(floor)}, threshold ${formatScore(threshold)}`;
  return (
    <span role="img" aria-label={summary} title={summary} className="flex w-full min-w-24 items-center gap-2">
      <span className="relative h-2 flex-1 rounded-full bg-line">
        <span
          className={cn(
            "absolute inset-y-0 left-0 rounded-full",
            isOverrideStop(stop) ? "bg-override" : "bg-merge",
            score < threshold && "opacity-50",
            score < floor && "bg-faint",
          )}
          style={{ width: percent(score) }}
        />
        <span className={cn("absolute -inset-y-1", FLOOR_MARK)} style={{ left: percent(floor) }} />
        <span className={cn("absolute -inset-y-1", THRESHOLD_MARK)} style={{ left: percent(threshold) }} />
      </span>
      <span className="w-8 shrink-0 text-right text-xs tabular-nums">{formatScore(score)}</span>
    </span>
  );
}

/** What the two marks on a bar mean. */
export function ScoreLegend(): ReactElement {
  return (
    <p className="flex flex-wrap gap-x-4 text-faint text-xs">
      <span className="flex items-center gap-1.5">
        <span className={cn("h-3", FLOOR_MARK)} />
        Floor: worth considering
      </span>
      <span className="flex items-center gap-1.5">
        <span className={cn("h-3", THRESHOLD_MARK)} />
        Threshold: enough for the local selector
      </span>
    </p>
  );
}
