import { Check, CircleHelp, Minus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { describeTrial, outcomeOf } from "@/components/behaviors/workbench/wording";
import { ConfidenceBar, ConfidenceLegend, ScoreBar, ScoreLegend } from "@/components/trace/score-bar";
import { Badge, StopBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { confidenceOf, fires, isUnsure, type Trial } from "@/lib/quality/trials/trial";

export function TrialBadge({ trial }: { trial: Trial }): ReactElement {
  if (fires(trial) || isUnsure(trial)) {
    return (
      <Badge
        tone={fires(trial) ? "accent" : "warning"}
        icon={fires(trial) ? Check : CircleHelp}
        className="shrink-0"
      >
        {outcomeOf(trial)}
      </Badge>
    );
  }
  const outranked = trial.reached === "selection" && trial.verdict.outcome !== "rejected";
  return (
    <Badge icon={Minus} className="shrink-0">
      {outranked ? "Matches, but loses" : outcomeOf(trial)}
    </Badge>
  );
}

/** The number that decided: a candidate's confidence, or the score of one that stayed out of the pool. */
export function TrialBar({ trial }: { trial: Trial }): ReactNode {
  if (trial.reached === "nothing") return null;
  const { score, floor, behavior } = trial.scored;
  if (trial.reached === "scoring") return <ScoreBar score={score} floor={floor} stop={behavior.stop} />;
  const { confidence } = trial.verdict;
  return confidence && <ConfidenceBar confidence={confidence} stop={behavior.stop} />;
}

export function TrialResult({ trial }: { trial: Trial }): ReactElement {
  const nearest = trial.reached === "nothing" ? undefined : trial.scored.evidence[0]?.trigger;
  return (
    <div className="wrap-anywhere flex flex-col gap-1.5 text-xs">
      <div className="flex items-center gap-3">
        <TrialBadge trial={trial} />
        <TrialBar trial={trial} />
      </div>
      {trial.reached === "scoring" && <ScoreLegend />}
      {confidenceOf(trial) !== null && <ConfidenceLegend />}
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
