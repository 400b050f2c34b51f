import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/accounts/allowed";
import { api, call } from "@/components/data/api";
import { Waiting } from "@/components/data/job-progress";
import { useWorkspace } from "@/components/data/workspace";
import { KEYS } from "@/components/playground/conversation-data";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { SlowQuery } from "@/components/ui/slow-query";
import type { Deleted } from "@/db/forget-store";
import type { Holdings } from "@/db/recorded-conversation-queries";
import { counted, listed } from "@/lib/domain/display";
import { INSIGHTS_KEY } from "./insights-data";

interface DeleteRecordedProps {
  query: { conversation_id: string; traffic: string; service_id?: string };
}

function WhatGoes({ holdings }: { holdings: readonly Holdings[] }): ReactElement {
  const services = useWorkspace().data?.services;
  const open = holdings.reduce((sum, { open_escalations }) => sum + open_escalations, 0);
  if (holdings.length === 0) return <p className="text-muted">Nothing of it is kept.</p>;
  return (
    <>
      <ul aria-label="What is deleted" className="divide-y rounded-lg border">
        {holdings.map(({ service_id, decisions, escalations, copies, tests }) => (
          <li key={service_id} className="px-3 py-1.5">
            <b className="font-medium">
              {services?.find(({ id }) => id === service_id)?.content.name ?? service_id}
            </b>
            :{" "}
            {listed([
              counted(decisions, "turn"),
              ...(escalations > 0 ? [counted(escalations, "escalation")] : []),
              ...(copies > 0 ? [counted(copies, "playground conversation")] : []),
              ...(tests > 0 ? [counted(tests, "test")] : []),
            ])}
          </li>
        ))}
      </ul>
      {open > 0 && (
        <Notice tone="warning" title={`Nobody has acknowledged ${counted(open, "escalation")}`}>
          Someone may still be waiting for help. A deleted escalation leaves the inbox, and is sent nowhere.
        </Notice>
      )}
    </>
  );
}

function DeleteDialog({ query, onClose }: DeleteRecordedProps & { onClose: () => void }): ReactElement {
  const client = useQueryClient();
  const holdings = useQuery<Holdings[]>({
    queryKey: ["holdings", query],
    queryFn: () => call(api.insights.holdings.$get({ query })),
    gcTime: 0,
  });
  const remove = useMutation<Deleted, Error, void>({
    mutationFn: () => call(api.insights.conversations.$delete({ query })),
    onSuccess({ decisions, escalations }): void {
      toast.success(`Deleted ${counted(decisions, "turn")} and ${counted(escalations, "escalation")}.`);
      client.removeQueries({ queryKey: KEYS.recent });
      void client.invalidateQueries({ queryKey: [INSIGHTS_KEY] });
      onClose();
    },
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="danger"
        disabled={!holdings.data?.length}
        busy={remove.isPending}
        onClick={() => remove.mutate()}
      >
        Delete
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Delete conversation ${query.conversation_id}?`}
      description={`All that is listed is deleted for good, with its text and feedback. Backups are not${query.service_id ? ", nor what other services keep under this id" : ""}.`}
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <SlowQuery query={holdings} meanwhile={<Waiting doing="Counting what is kept" />}>
          {(found) => <WhatGoes holdings={found} />}
        </SlowQuery>
        {remove.error && <Notice tone="danger">{remove.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

export function DeleteRecorded({ query }: DeleteRecordedProps): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <Allowed to="configure">
      <Button variant="danger" icon={Trash2} onClick={() => setAsking(true)}>
        Delete conversation
      </Button>
      {asking && <DeleteDialog query={query} onClose={() => setAsking(false)} />}
    </Allowed>
  );
}
