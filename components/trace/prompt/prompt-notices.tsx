import { MessageSquareLock, UserRound } from "lucide-react";
import type { ReactElement } from "react";
import { Fold } from "@/components/trace/stage";
import { Notice } from "@/components/ui/notice";
import { listed } from "@/lib/domain/display";
import type { ApplicationStage, Escalation } from "@/lib/domain/trace";

function HandOffSummary({ summary }: Pick<Escalation, "summary">): ReactElement {
  const { behaviors, state, intent, attempts, findings, messages } = summary;
  const rows = {
    Behaviors: listed(behaviors),
    State: state,
    Intent: intent,
    "Replies so far": String(attempts),
    Findings: findings
      .map(({ text, source, confidence }) => `${text} (${source || "no source"}, confidence ${confidence})`)
      .join("\n"),
    "Last messages": messages
      .map(({ role, text }) => `${role === "user" ? "User" : "Agent"}: ${text}`)
      .join("\n"),
  };
  return (
    <Fold label="Hand-off summary">
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-0.5 whitespace-pre-wrap">
        {Object.entries(rows)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      <p className="mt-1 text-muted">
        In production this goes to the target's destination. Nobody is contacted from here.
      </p>
    </Fold>
  );
}

/** What a turn does beyond its prompt: a fixed reply, guards that gave way, and escalations. */
export function PromptNotices({ stage }: { stage: ApplicationStage }): ReactElement {
  const { fixed_reply, dropped_guards, escalations } = stage;
  return (
    <>
      {fixed_reply && (
        <Notice
          tone="accent"
          icon={MessageSquareLock}
          className="text-xs"
          title={`Fixed reply from ${fixed_reply.by}`}
        >
          <p className="whitespace-pre-wrap">{fixed_reply.text}</p>
          <p className="mt-1 text-muted">No model writes on this turn, so the prompt is not sent.</p>
        </Notice>
      )}
      {dropped_guards.map(({ guard, crisis }) => (
        <Notice key={guard} className="text-xs" title={`${guard} gave way to ${crisis}`}>
          Its fixed reply alone would have masked a crisis.
        </Notice>
      ))}
      {escalations.map(({ target, summary }) => (
        <Notice
          key={summary.reason}
          tone="warning"
          icon={UserRound}
          className="text-xs"
          title={target ? `Escalation to ${target}` : "Escalation, with no target named"}
        >
          {summary.reason}
          <HandOffSummary summary={summary} />
        </Notice>
      ))}
    </>
  );
}
