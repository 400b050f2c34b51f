import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import type { Trace } from "@/lib/domain/trace";
import { AcrossTurns } from "./across-turns";
import { Candidates } from "./candidates-stage";
import { NewerVersions } from "./newer-versions";
import { Prompt } from "./prompt-stage";
import { Selection } from "./selection-stage";
import { PendingStage, STAGES, type StageName } from "./stage";
import { type OtherBehaviors, WhyNot } from "./why-not";
import { formatDuration, summarizeSelection } from "./wording";

const STAGE_NAMES: StageName[] = ["candidates", "selection", "application"];

function Summary({ number, trace }: { number: number; trace: Partial<Trace> }): ReactElement {
  const { selection, reply, end } = trace;
  const summary = selection ? summarizeSelection(selection) : "Running…";
  return (
    <header className="flex shrink-0 flex-col gap-1 border-b px-5 py-2.5">
      <p role="status" aria-label="Summary" className="flex items-center gap-2">
        <span className="shrink-0 font-semibold">Turn {number}</span>
        {selection?.mode && (
          <Badge tone={selection.mode === "OVERWRITE" ? "override" : "merge"} className="shrink-0 font-mono">
            [MODE: {selection.mode}]
          </Badge>
        )}
        <span title={summary} className="truncate">
          {summary}
        </span>
      </p>
      <nav aria-label="Stages" className="flex flex-wrap gap-x-4 text-muted text-xs">
        {STAGE_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            className="rounded hover:text-accent"
            onClick={() => document.getElementById(`stage-${name}`)?.scrollIntoView()}
          >
            {STAGES[name].title}{" "}
            <span className="text-faint tabular-nums">
              {trace[name] ? formatDuration(trace[name].ms) : "…"}
            </span>
          </button>
        ))}
        {reply && (
          <span>
            Reply <span className="text-faint tabular-nums">{end ? formatDuration(reply.ms) : "…"}</span>
          </span>
        )}
      </nav>
    </header>
  );
}

interface TracePanelProps {
  number: number;
  /** As much of the trace as has arrived. */
  trace: Partial<Trace>;
  /** What the first stage waits for, if that is more than its own work. */
  waitingFor?: string;
  others?: OtherBehaviors;
}

export function TracePanel({ number, trace, waitingFor, others }: TracePanelProps): ReactElement {
  const { candidates, selection, application } = trace;
  return (
    <>
      <Summary number={number} trace={trace} />
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <NewerVersions trace={trace} />
        {candidates ? (
          <Candidates stage={candidates} applied={selection?.selected.map(({ id }) => id) ?? []} />
        ) : (
          <PendingStage
            name="candidates"
            doing={waitingFor ?? "Scoring the message against every trigger…"}
          />
        )}
        {candidates && selection ? (
          <Selection stage={selection}>
            <AcrossTurns selection={selection} end={trace.end} />
            <WhyNot candidates={candidates} selection={selection} others={others} />
          </Selection>
        ) : (
          <PendingStage name="selection" doing={candidates && "Deciding which candidates apply…"} />
        )}
        {selection && application ? (
          <Prompt stage={application} mode={selection.mode} />
        ) : (
          <PendingStage name="application" doing={selection && "Putting the prompt together…"} />
        )}
      </div>
    </>
  );
}
