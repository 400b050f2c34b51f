import type { ReactElement } from "react";
import { decisionsHref } from "@/components/monitoring/insights/insights-data";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Facts } from "@/components/ui/facts";
import { Section } from "@/components/ui/page";
import type { InboxEntry } from "@/lib/domain/inbox";

function factsOf({ summary, ...entry }: InboxEntry): Record<string, string | null> {
  return {
    Conversation: entry.conversation_id ?? "Not known",
    User: entry.user,
    "Turn id": entry.turn_id,
    Service: `${entry.service}, release ${entry.release}`,
    Behaviors: summary.behaviors.join(", "),
    State: summary.state,
    Intent: summary.intent,
    "Replies so far": String(summary.attempts),
  };
}

export function Summary({ entry }: { entry: InboxEntry }): ReactElement {
  const { messages, findings } = entry.summary;
  const whose = entry.conversation_id
    ? `the conversation ${entry.conversation_id}`
    : entry.user && `the user ${entry.user}`;
  return (
    <>
      <Section title="Last messages">
        {messages.length === 0 && (
          <p className="wrap-anywhere text-muted">
            None are kept: the service does not keep message text, or its time has run out.
            {whose && ` Look up ${whose} in your own app.`}
          </p>
        )}
        <ol className="flex flex-col gap-2 empty:hidden">
          {[...messages.entries()].map(([position, { role, text }]) => (
            <li
              key={position}
              className={cn("rounded-lg px-3 py-2", role === "user" ? "bg-sunken" : "border")}
            >
              <p className="text-muted text-xs">{role === "user" ? "User" : "Agent"}</p>
              <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
            </li>
          ))}
        </ol>
      </Section>
      {findings.length > 0 && (
        <Section title="What the agent had found">
          <ul className="flex flex-col gap-2">
            {[...findings.entries()].map(([position, { text, source, confidence }]) => (
              <li key={position} className="wrap-anywhere">
                <p className="whitespace-pre-wrap">{text || "Its text is not kept."}</p>
                <p className="text-muted text-xs">
                  {source || "No source"}, confidence {confidence}
                </p>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Details">
        <Facts facts={factsOf(entry)} />
        {entry.conversation_id && (
          <ButtonLink
            size="sm"
            className="self-start"
            href={decisionsHref({ traffic: "live", conversation_id: entry.conversation_id })}
          >
            See the conversation's decisions
          </ButtonLink>
        )}
      </Section>
    </>
  );
}
