import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { INBOX_KEY, REFRESH } from "@/components/monitoring/inbox-data";
import { DeliveryList } from "@/components/monitoring/webhooks/delivery-list";
import { Button } from "@/components/ui/button";
import { localTime } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { OpenedEntry } from "@/lib/http/monitoring/inbox";
import { Summary } from "./summary";

const entries = api.inbox.entries[":id"];

function Answer({ entry }: { entry: OpenedEntry }): ReactElement {
  const { id, acknowledged_at, acknowledged_by, needed } = entry;
  const client = useQueryClient();
  const answer = useMutation({
    mutationFn: (json: { needed?: boolean | null }) =>
      call(entries.answer.$post({ param: { id: encodeURIComponent(id) }, json })),
    onError: (error) => toast.error(error.message),
    onSettled: () => client.invalidateQueries({ queryKey: [INBOX_KEY] }),
  });
  if (!acknowledged_at) {
    return (
      <div className="flex items-center gap-3">
        <Button variant="primary" icon={Check} busy={answer.isPending} onClick={() => answer.mutate({})}>
          Acknowledge
        </Button>
        <p className="text-muted text-xs">Tells your team that you have it. The user gets no message.</p>
      </div>
    );
  }
  return (
    <>
      <p role="status" className="text-muted text-xs">
        Acknowledged by {acknowledged_by} on {localTime(acknowledged_at)}
      </p>
      <fieldset className="flex gap-2">
        <legend className="mb-1 font-medium text-xs">Was a person really needed?</legend>
        {[true, false].map((choice) => (
          <Button
            key={String(choice)}
            aria-pressed={needed === choice}
            icon={needed === choice ? Check : undefined}
            className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => answer.mutate({ needed: needed === choice ? null : choice })}
          >
            {choice ? "Yes, needed" : "No, not needed"}
          </Button>
        ))}
      </fieldset>
    </>
  );
}

function Undelivered({ entry }: { entry: OpenedEntry }): ReactNode {
  if (entry.delivered_at) return null;
  return (
    <Notice
      tone={entry.acknowledged_at ? "neutral" : "danger"}
      title={`This has not reached ${entry.target}`}
    >
      No webhook has accepted it. The agent was told that nobody has been reached.
    </Notice>
  );
}

export function EntryView({ id }: { id: string }): ReactElement {
  const query = useQuery<OpenedEntry>({
    queryKey: [INBOX_KEY, "entry", id],
    queryFn: () => call(entries.$get({ param: { id: encodeURIComponent(id) } })),
    ...REFRESH,
  });
  return (
    <QueryState query={query}>
      {(entry) => (
        <article aria-label="Escalation">
          <Section title={`For ${entry.target ?? "anyone"}`} description={localTime(entry.at)}>
            <p className="wrap-anywhere">{entry.summary.reason}</p>
            <Undelivered entry={entry} />
            <Answer entry={entry} />
          </Section>
          <Summary entry={entry} />
          {entry.deliveries.length > 0 && (
            <Section title="Webhooks">
              <DeliveryList deliveries={entry.deliveries} nameOf={({ webhook }) => webhook} />
            </Section>
          )}
        </article>
      )}
    </QueryState>
  );
}
