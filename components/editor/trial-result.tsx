import { Check, Minus } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { ScoreBar, ScoreLegend } from "@/components/trace/score-bar";
import { Badge, StopBadge } from "@/components/ui/badge";
import { describeTrial } from "@/components/workbench/wording";
import { fires, type Trial } from "@/lib/authoring/trial";

export function TrialBadge({ trial }: { trial: Trial }): ReactElement {
  const outranked = trial.reached === "selection" && trial.verdict.outcome !== "rejected";
  return fires(trial) ? (
    <Badge tone="accent" icon={Check} className="shrink-0">
      Would fire
    </Badge>
  ) : (
    <Badge icon={Minus} className="shrink-0">
      {outranked ? "Matches, but loses" : "Would not fire"}
    </Badge>
  );
}

export function TrialResult({ trial }: { trial: Trial }): ReactElement {
  const scored = trial.reached === "nothing" ? undefined : trial.scored;
  const nearest = scored?.evidence[0]?.trigger;
  return (
    <div className="wrap-anywhere flex flex-col gap-1.5 text-xs">
      <div className="flex items-center gap-3">
        <TrialBadge trial={trial} />
        {scored && (
          <ScoreBar
            score={scored.score}
            floor={scored.floor}
            threshold={scored.threshold}
            stop={scored.behavior.stop}
          />
        )}
      </div>
      {scored && <ScoreLegend />}
      <p>{describeTrial(trial)}</p>
      {nearest && (
        <p className="line-clamp-2">
          <span className="text-muted">Nearest trigger:</span> “{nearest}”
        </p>
      )}
      <p className="flex flex-wrap items-center gap-1.5 text-muted">
        {trial.others.length === 0
          ? "No other behavior is selected."
          : fires(trial)
            ? "Also selected:"
            : "Selected instead:"}
        {trial.others.map(({ id, name, stop }) => (
          <Link key={id} href={`/behaviors/${encodeURIComponent(id)}`} className="flex max-w-full rounded">
            <StopBadge stop={stop}>{name}</StopBadge>
          </Link>
        ))}
      </p>
    </div>
  );
}
