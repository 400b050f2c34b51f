import { History } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { Badge } from "@/components/ui/badge";
import { listed } from "@/lib/domain/display";
import type { Item } from "@/lib/domain/snapshot";
import type { ApplicationStage, Trace } from "@/lib/domain/trace";
import { AcrossTurns } from "./across-turns";
import { Candidates } from "./candidates-stage";
import { EscalationConditions } from "./escalation-conditions";
import { Prompt } from "./prompt-stage";
import { Selection } from "./selection-stage";
import { PendingStage } from "./stage";
import { type OtherBehaviors, WhyNot } from "./why-not";
import { formatDuration, summarizeSelection } from "./wording";

function ifNewer(ran: Trace["service"] | undefined, latest: readonly Item<unknown>[] = []): string[] {
  const version = latest.find(({ id }) => id === ran?.id)?.version ?? 0;
  return ran && version > ran.version ? [`${ran.name} v${ran.version} (latest: v${version})`] : [];
}

/** Warns that a rerun may differ, where the service or a candidate has a newer version than the one that ran. */
function NewerVersions({ trace: { service, candidates } }: { trace: Partial<Trace> }): ReactNode {
  const workspace = useWorkspace().data;
  const older = [
    ...ifNewer(service, workspace?.services),
    ...(candidates?.pool ?? []).flatMap(({ behavior }) => ifNewer(behavior, workspace?.behaviors)),
  ];
  if (older.length === 0) return null;
  return (
    <p className="wrap-anywhere flex gap-1.5 border-b bg-canvas px-5 py-1.5 text-muted text-xs">
      <History aria-hidden className="mt-0.5 size-3 shrink-0" />
      This turn ran on {listed(older)}, so a rerun may differ.
    </p>
  );
}

const MODES = {
  MERGE: { tone: "merge", name: "Merge", effect: "Adds to the base guidelines" },
  OVERWRITE: { tone: "override", name: "Override", effect: "Displaces base guidelines" },
} as const;

function Summary({ number, trace }: { number: number; trace: Partial<Trace> }): ReactElement {
  const { selection, reply, end } = trace;
  const summary = selection ? summarizeSelection(selection) : "Running…";
  const mode = selection?.mode && MODES[selection.mode];
  return (
    <div role="status" aria-label="Summary" className="flex shrink-0 flex-col gap-1 border-b px-5 py-2.5">
      <p className="flex h-5 items-center gap-2 whitespace-nowrap text-muted text-xs">
        <span className="font-medium">Turn {number}</span>
        {mode && (
          <>
            <Badge tone={mode.tone}>{mode.name}</Badge>
            <span className="truncate">{mode.effect}</span>
            <code className="text-faint">[MODE: {selection?.mode}]</code>
          </>
        )}
        {reply && end && <span className="ml-auto text-faint">Reply in {formatDuration(reply.ms)}</span>}
      </p>
      <p title={summary} className="wrap-anywhere line-clamp-3 font-medium text-base/5.5">
        {summary}
      </p>
    </div>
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

function withFailedReply(stage: ApplicationStage): ApplicationStage {
  return stage.if_reply_fails
    ? { ...stage, escalations: [...stage.escalations, stage.if_reply_fails] }
    : stage;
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
            <EscalationConditions conditions={selection.conditions} />
            <AcrossTurns selection={selection} end={trace.end} />
            <WhyNot candidates={candidates} selection={selection} others={others} />
          </Selection>
        ) : (
          <PendingStage name="selection" doing={candidates && "Deciding which candidates apply…"} />
        )}
        {selection && application ? (
          <Prompt
            stage={trace.reply?.failure ? withFailedReply(application) : application}
            mode={selection.mode}
          />
        ) : (
          <PendingStage name="application" doing={selection && "Putting the prompt together…"} />
        )}
      </div>
    </>
  );
}
